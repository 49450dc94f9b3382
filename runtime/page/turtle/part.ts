// A turtle drawing in a cell's output, and in Step through.

import { element, quietButton } from "../core/dom";
import { download, fileStem } from "../core/download";
import { phrase, text } from "../core/text";
import type { Frame } from "./frame";
import { Picture } from "./picture";
import { Player, type Program } from "./player";
import { STYLE } from "./style";

const style = element("style", {}, STYLE);
const figures = new WeakMap<Element, Figure>();

class Figure {
  /** Those that Step through recorded. */
  readonly frames: Frame[] = [];
  private readonly picture = new Picture();
  private readonly player: Player;

  constructor(box: HTMLElement, program: Program) {
    const { picture } = this;
    this.player = new Player(box, picture, program);
    const save = () =>
      download(`${fileStem(picture.title) || "turtle"}.svg`, picture.toSvg(), "image/svg+xml");
    const bar = element(
      "div",
      { class: "ll-turtle-bar" },
      this.player.keypad,
      element("span", { class: "ll-turtle-hint" }, text("turtle.hint")),
      this.player.closer,
      quietButton(text("turtle.download"), save, { "data-icon": "download" }),
    );
    picture.element.ariaLabel = text("turtle.drawing");
    box.replaceChildren(picture.element, bar);
  }

  draw(frame: Frame): void {
    const { picture, player } = this;
    const { description, controls, invitation } = frame;
    if (frame.step !== undefined) this.frames.push(frame);
    picture.draw(frame);
    if (description) {
      const name = [text("turtle.drawing"), picture.title && `${picture.title}.`];
      picture.element.ariaLabel = [...name, ...description.map(phrase)].filter(Boolean).join(" ");
    }
    if (controls !== undefined) player.update(controls);
    if (invitation) player.outbox.invite(invitation);
  }
}

export function drawFrame(box: HTMLElement, frame: Frame, program: Program): void {
  // A theme that changes page without a reload may take it out.
  if (!style.isConnected) document.head.append(style);
  const figure = figures.get(box) ?? new Figure(box, program);
  figures.set(box, figure);
  figure.draw(frame);
}

/** Gives a function that makes the drawing in this box as it stood at a step. Every step has the last one's view. */
export function history(box: HTMLElement): (step: number) => HTMLElement {
  const frames = figures.get(box)?.frames ?? [];
  const { view, background } = frames.at(-1) ?? {};
  let [picture, drawn] = [new Picture(), 0];
  return (step) => {
    if (drawn && (frames[drawn - 1].step ?? 0) > step) [picture, drawn] = [new Picture(), 0];
    if (!drawn) picture.draw({ view, background });
    for (; drawn < frames.length && (frames[drawn].step ?? 0) <= step; drawn++)
      picture.draw({ ...frames[drawn], view });
    picture.element.ariaLabel = text("turtle.drawing");
    picture.element.style.setProperty("--ll-ratio", box.style.getPropertyValue("--ll-ratio"));
    return picture.element;
  };
}
