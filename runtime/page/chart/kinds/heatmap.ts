// A shaded cell for each value of a grid.

import { bisect, max, range } from "d3-array";
import { formatCompact } from "../axes/format";
import type { Layout } from "../axes/layout";
import { ColorScale } from "../marks/color-scale";
import { cellEdges, fillExtent, type GridSeries, gridData } from "../marks/grid";
import type { Kind, Layer, Mark } from "../marks/kind";
import { areaSwatch } from "../marks/stroke";
import { contains, polygonOf, rectangle } from "../svg/geometry";
import { maskedFill } from "../svg/raster";
import { BACKGROUND, clipped, FOREGROUND, svg, textWidth } from "../svg/svg";

interface HeatmapSeries extends GridSeries {
  showValues?: boolean;
}

/** A larger grid is drawn as an image. */
const MOST_SHAPES = 900;

const colorScaleOf = (layer: Layer<HeatmapSeries>) =>
  new ColorScale(layer, { strongest: 1, diverging: true });

export const heatmap: Kind<HeatmapSeries> = {
  ...gridData,
  extend: (extent, series) => fillExtent(extent, cellEdges(extent.axis, series[extent.name])),
  shades: () => true,
  ramp: (layer) => colorScaleOf(layer).ramp(),
  swatch: areaSwatch,
  draw,
};

function draw(mark: Mark<HeatmapSeries>, layout: Layout): SVGElement[] {
  const { x, y, z, showValues } = mark.series;
  const colors = colorScaleOf(mark);
  if (z.length > MOST_SHAPES) return drawImage(mark.series, colors, layout);
  const columns = cellEdges(layout.x.axis, x).map((edge) => layout.x.at(edge));
  const rows = cellEdges(layout.y.axis, y).map((edge) => layout.y.at(edge));
  const seams =
    z.length <= 150
      ? { style: `stroke:${BACKGROUND}`, "stroke-width": 2 }
      : { "shape-rendering": "crispEdges" };
  const cells = svg("g", { fill: "currentColor", ...seams });
  const values = svg("g", { fill: "currentColor", "text-anchor": "middle", "font-weight": 600 });
  const longest = showValues ? (max(z, (value) => textWidth(formatCompact(value ?? 0), 1.15)) ?? 1) : 1;
  z.forEach((value, index) => {
    if (value === null) return;
    const [left, right] = columns.slice(index % x.length);
    const [bottom, top] = rows.slice(Math.floor(index / x.length));
    const d = polygonOf(rectangle([left, bottom], [right, top]));
    const style = colors.strength(value) < 0 ? `color:${colors.negativeColor}` : undefined;
    cells.append(svg("path", { class: "ll-mark", d, style, "fill-opacity": colors.opacity(value) }));

    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    if (!showValues || !contains(layout.box, middle.x, middle.y)) return;
    const label = formatCompact(value);
    const size = Math.min(16, Math.abs(top - bottom) - 4, (right - left - 6) / longest);
    const color = colors.opacity(value) > 0.72 ? BACKGROUND : FOREGROUND;
    if (size >= 8)
      values.append(
        svg("text", { ...middle, dy: "0.35em", "font-size": size, style: `color:${color}` }, label),
      );
  });
  return [...clipped(layout.box, cells), values];
}

/** Each pixel takes the cell that it lies in. */
function drawImage({ x, y, z }: GridSeries, colors: ColorScale, layout: Layout): SVGElement[] {
  const { box } = layout;
  const cellsAlong = (name: "x" | "y", positions: number[], from: number, to: number) => {
    const edges = cellEdges(layout[name].axis, positions);
    const count = Math.ceil(to - from);
    return range(count).map((pixel) => {
      const cell = bisect(edges, layout[name].valueAt(from + ((pixel + 0.5) * (to - from)) / count)) - 1;
      return cell < positions.length ? cell : -1;
    });
  };
  const [columns, rows] = [cellsAlong("x", x, box.left, box.right), cellsAlong("y", y, box.top, box.bottom)];
  const image = (negative: boolean) => {
    const cells = z.map((value) =>
      value !== null && colors.strength(value) < 0 === negative ? colors.opacity(value) : 0,
    );
    const opacities = new Float32Array(columns.length * rows.length);
    rows.forEach((row, down) => {
      columns.forEach((column, across) => {
        if (row >= 0 && column >= 0)
          opacities[down * columns.length + across] = cells[row * x.length + column];
      });
    });
    return maskedFill(opacities, columns.length, box, negative ? colors.negativeColor : undefined);
  };
  return [...image(false), ...(colors.negativeColor ? image(true) : [])];
}
