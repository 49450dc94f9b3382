import { bisect, max, range } from "d3-array";
import { contains, polygonOf } from "./geometry";
import type { Layout } from "./layout";
import { clipped } from "./marks";
import { formatBrief } from "./numbers";
import { rectangle } from "./outlines";
import { stencil } from "./raster";
import { cellEdges, type Shown } from "./scene";
import { Shading } from "./shading";
import type { GridSeries } from "./spec";
import { INK, PAPER, svg, textWidth } from "./svg";

const MOST_SHAPES = 900;

export function drawHeatmap(shown: Shown<GridSeries>, layout: Layout): SVGElement[] {
  const { x, y, z, showValues } = shown.series;
  const shading = new Shading(shown);
  if (z.length > MOST_SHAPES) return drawPicture(shown.series, shading, layout);
  const columns = cellEdges(layout.x.axis, x).map((edge) => layout.x.at(edge));
  const rows = cellEdges(layout.y.axis, y).map((edge) => layout.y.at(edge));
  const seams =
    z.length <= 150 ? { style: `stroke:${PAPER}`, "stroke-width": 2 } : { "shape-rendering": "crispEdges" };
  const cells = svg("g", { fill: "currentColor", ...seams });
  const values = svg("g", { fill: "currentColor", "text-anchor": "middle", "font-weight": 600 });
  const longest = showValues ? (max(z, (value) => textWidth(formatBrief(value ?? 0), 1.15)) ?? 1) : 1;
  z.forEach((value, index) => {
    if (value === null) return;
    const [left, right] = columns.slice(index % x.length);
    const [bottom, top] = rows.slice(Math.floor(index / x.length));
    const d = polygonOf(rectangle([left, bottom], [right, top]));
    const style = shading.strength(value) < 0 ? `color:${shading.negativeColor}` : undefined;
    cells.append(svg("path", { class: "ll-mark", d, style, "fill-opacity": shading.opacity(value) }));

    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    if (!showValues || !contains(layout.box, middle.x, middle.y)) return;
    const words = formatBrief(value);
    const size = Math.min(16, Math.abs(top - bottom) - 4, (right - left - 6) / longest);
    const ink = shading.opacity(value) > 0.72 ? PAPER : INK;
    if (size >= 8)
      values.append(
        svg("text", { ...middle, dy: "0.35em", "font-size": size, style: `color:${ink}` }, words),
      );
  });
  return [...clipped(layout, cells), values];
}

/** Each pixel takes the cell that it lies in. */
function drawPicture({ x, y, z }: GridSeries, shading: Shading, layout: Layout): SVGElement[] {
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
  const picture = (negative: boolean) => {
    const cells = z.map((value) =>
      value !== null && shading.strength(value) < 0 === negative ? shading.opacity(value) : 0,
    );
    const opacities = new Float32Array(columns.length * rows.length);
    rows.forEach((row, down) => {
      columns.forEach((column, across) => {
        if (row >= 0 && column >= 0)
          opacities[down * columns.length + across] = cells[row * x.length + column];
      });
    });
    return stencil(opacities, columns.length, box, negative ? shading.negativeColor : undefined);
  };
  return [...picture(false), ...(shading.negativeColor ? picture(true) : [])];
}
