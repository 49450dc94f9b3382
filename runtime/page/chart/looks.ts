// Decides each series' colour, and the dash, marker or hatching that tells it apart without colour.

import { strides } from "./crowds";
import type { Chart, Dash, Series, Shape } from "./spec";
import { INK } from "./svg";

/** After Okabe and Ito's colour-blind-safe hues, each adjusted to stand out on a light and a dark page. */
export const PALETTE: Record<string, string> = {
  blue: "light-dark(#0b6bb8, #5fb0f5)",
  orange: "light-dark(#d95f02, #ff9a4d)",
  green: "light-dark(#00926b, #3cc9a0)",
  pink: "light-dark(#c2569a, #f093c8)",
  gold: "light-dark(#b08300, #e8cc50)",
  sky: "light-dark(#2b9bd0, #a5e0f7)",
  purple: "light-dark(#6a45c0, #b09af5)",
  red: "light-dark(#c42436, #ff707a)",
  gray: "light-dark(#737b87, #9aa3b0)",
  black: INK,
};
const HUES = Object.keys(PALETTE).slice(0, -2);
const DASHES: Dash[] = ["solid", "dashed", "dotted", "dashdot"];
const SHAPES: Shape[] = ["circle", "square", "triangle", "diamond", "cross", "star"];
const DASHED_KINDS = ["line", "area", "arrow", "segments", "hline", "vline"];
/** Among more series, dashes and hatching tell none apart, and are slow to paint. */
const MOST_PATTERNED = 100;
/** What annotates a chart leaves the hues to its data. */
const QUIET_COLORS: Record<string, string> = { text: "black", hline: "gray", vline: "gray" };

export interface Look {
  color: string;
  dash: Dash;
  shape: Shape;
  /** 0 is a plain fill. */
  hatch: number;
  /** One in how many of its shapes is drawn. */
  stride: number;
}

export interface Layer<Kind extends Series = Series> {
  series: Kind;
  look: Look;
  /** The frame that it belongs to, if not to all. */
  frame?: number;
}

/** Hands out the choices in turn, passing over those that the learner took, and the same one for the same key. */
function dealer<Choice>(choices: Choice[], taken: unknown[] = []): (key: string, own?: Choice) => Choice {
  const free = choices.filter((choice) => !taken.includes(choice));
  const deck = free.length ? free : choices;
  const dealt = new Map<string, Choice>();
  let next = 0;
  return (key, own) => {
    if (!dealt.has(key)) dealt.set(key, own ?? deck[next++ % deck.length]);
    return own ?? (dealt.get(key) as Choice);
  };
}

const isDashed = ({ name, kind }: Series) => Boolean(name) && DASHED_KINDS.includes(kind);
const isHatched = ({ kind }: Series) => kind === "bar" || kind === "histogram";

export function layersOf(chart: Chart): Layer[] {
  const place = (together: Series[], frame?: number) =>
    strides(together).map((stride, index) => {
      const series = together[index];
      const key = series.name ? `name ${series.name}` : `${frame === undefined ? "chart" : "frame"} ${index}`;
      return { series, frame, stride, key };
    });
  const placed = [
    ...place(chart.series),
    ...(chart.frames ?? []).flatMap(({ series }, frame) => place(series, frame)),
  ];
  const wanting = placed.filter(({ series }) => isDashed(series) || isHatched(series));
  const patterned = new Set(wanting.map(({ key }) => key)).size <= MOST_PATTERNED;
  const chosen = (key: "color" | "dash" | "shape") => placed.map(({ series }) => series[key]);
  const colors = dealer(HUES, chosen("color"));
  const dashes = dealer(
    DASHES,
    chosen("dash").filter((dash) => dash !== "solid"),
  );
  const shapes = dealer(SHAPES, chosen("shape"));
  const hatches = dealer([0, 1, 2, 3]);
  return placed.map(({ series, frame, stride, key }) => {
    const { kind, name } = series;
    const color = series.color ?? (name ? undefined : QUIET_COLORS[kind]);
    const hue = colors(key, color);
    const marked = kind === "scatter" || (kind === "line" && series.markers);
    const look = {
      color: PALETTE[hue] ?? hue,
      dash: patterned && isDashed(series) ? dashes(key, series.dash) : (series.dash ?? "solid"),
      shape: marked ? shapes(key, series.shape) : (series.shape ?? "circle"),
      hatch: patterned && isHatched(series) ? hatches(key) : 0,
      stride,
    };
    return { series, look, frame };
  });
}
