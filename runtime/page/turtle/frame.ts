// What runtime/kernel/turtle/ sends. Lengths are pixels from the origin, with y downwards.

import type { Phrase } from "../../protocol";

/** Left, top, width and height. */
export type Box = [number, number, number, number];

export interface TextMark {
  text: string;
  /** The text lies above this point. */
  at: [number, number];
  align: "left" | "center" | "right";
  fill: string;
  family: string;
  size: number;
  styles: string[];
}

/** One SVG element. Points are x and y in turn, and the colour `currentColor` is the page's text colour. */
export type Mark =
  | { line: number[]; stroke: string; width: number }
  | { polygon: number[]; fill: string; stroke?: string; width?: number }
  | { image: number; box: Box }
  | TextMark;

/** The new marks of the thing with this number, or null if it has gone. A higher number lies on top. */
export type Change = [number: number, marks: Mark[] | null];

/** What the program has handlers for. */
export interface Controls {
  /** As `KeyboardEvent.key`. The empty string is any other key, and null one that no longer has a handler. */
  keys: (string | null)[];
  /** As Tk numbers them, from 1. */
  buttons: number[];
  drags: boolean;
}

/** Changes since the frame before. One with no `view` leaves the picture as it is. */
export interface Frame {
  view?: Box;
  title?: string;
  /** With none, the drawing is on the page's own colour. */
  background?: string;
  backdrop?: Mark[];
  items?: Change[];
  turtles?: Change[];
  /** The address of each picture that marks use for the first time, by its number. */
  images?: Record<number, string>;
  description?: Phrase[];
  /** Null in a cell's last frame. */
  controls?: Controls | null;
  /** The page may send one more message: see messages.ts. */
  invitation?: string[];
  /** In Step through, the index of the first step at which this frame has been drawn. */
  step?: number;
}
