// Makes each series a layer: finds its kind, and chooses its style.

import type { Chart, Dash, Series, Shape } from "../../../chart-spec";
import * as kinds from "../kinds";
import type { Kind, Layer } from "../marks/kind";
import { PALETTE } from "../marks/palette";
import { strides } from "./sampling";

const KINDS: Record<string, Kind> = kinds;

const HUES = Object.keys(PALETTE).slice(0, -2);
const DASHES: Dash[] = ["solid", "dashed", "dotted", "dashdot"];
const SHAPES: Shape[] = ["circle", "square", "triangle", "diamond", "cross", "star"];
/** Among more series, dashes and hatching tell none apart, and are slow to paint. */
const MOST_PATTERNED = 100;

/** Hands out the choices in turn, passing over those that the learner took, and the same one for the same key. */
function ordinalScale<Choice>(
  choices: Choice[],
  taken: unknown[] = [],
): (key: string, own?: Choice) => Choice {
  const free = choices.filter((choice) => !taken.includes(choice));
  const offered = free.length ? free : choices;
  const assigned = new Map<string, Choice>();
  let next = 0;
  return (key, own) => {
    if (!assigned.has(key)) assigned.set(key, own ?? offered[next++ % offered.length]);
    return own ?? (assigned.get(key) as Choice);
  };
}

const isDashed = ({ name, kind }: Series) => Boolean(name) && KINDS[kind].pattern === "dash";
const isHatched = ({ kind }: Series) => KINDS[kind].pattern === "hatch";
const sampledCount = (series: Series) => (KINDS[series.kind].sampled ? KINDS[series.kind].count(series) : 0);

/** The chart's own series, then those of each frame. */
export function layersOf(chart: Chart): Layer[] {
  const place = (together: Series[], frame?: number) =>
    strides(together.map(sampledCount)).map((stride, index) => {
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
  const colors = ordinalScale(HUES, chosen("color"));
  const dashes = ordinalScale(
    DASHES,
    chosen("dash").filter((dash) => dash !== "solid"),
  );
  const shapes = ordinalScale(SHAPES, chosen("shape"));
  const hatches = ordinalScale([0, 1, 2, 3]);
  return placed.map(({ series, frame, stride, key }) => {
    const kind = KINDS[series.kind];
    const color = series.color ?? (series.name ? undefined : kind.neutralColor);
    const hue = colors(key, color);
    const style = {
      color: PALETTE[hue] ?? hue,
      dash: patterned && isDashed(series) ? dashes(key, series.dash) : (series.dash ?? "solid"),
      shape: kind.hasMarkers?.(series) ? shapes(key, series.shape) : (series.shape ?? "circle"),
      hatch: patterned && isHatched(series) ? hatches(key) : 0,
      stride,
    };
    return { series, kind, style, frame };
  });
}
