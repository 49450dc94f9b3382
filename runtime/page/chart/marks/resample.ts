// Brings a grid to a size that traces quickly into smooth contours.

import { permute, range, transpose } from "d3-array";
import type { Column } from "../../../chart-spec";
import type { GridSeries } from "./grid";

type Grid = Pick<GridSeries, "x" | "y" | "z">;

/** A finer grid shows no more, and tracing a noisy one takes time that grows with the square of its size. */
const MOST_POSITIONS = 200;
const SMOOTH_CELLS = 2000;

export function resampled(grid: Grid): Grid {
  if (grid.z.length > MOST_POSITIONS ** 2) return coarsened(grid);
  return grid.z.length < SMOOTH_CELLS ? resampled(refined(grid)) : grid;
}

function coarsened({ x, y, z }: Grid): Grid {
  const [columns, rows] = [x, y].map(({ length }) => {
    const count = Math.min(length, MOST_POSITIONS);
    return range(count).map((index) => Math.round((index * (length - 1)) / (count - 1)));
  });
  const cells = rows.flatMap((row) => columns.map((column) => z[row * x.length + column]));
  return { x: permute(x, columns), y: permute(y, rows), z: cells };
}

function refined({ x, y, z }: Grid): Grid {
  const rows = y.map((_, row) => withMidpoints(z.slice(row * x.length, (row + 1) * x.length)));
  const cells = transpose(transpose(rows).map(withMidpoints)).flat();
  return { x: withMidpoints(x) as number[], y: withMidpoints(y) as number[], z: cells };
}

/** A midpoint bends only as far as the values on both sides agree. So a parabola stays exact, and a step gains no ripple. */
function withMidpoints(values: Column): Column {
  const bend = (at: number) => (values[at - 1] ?? NaN) - 2 * (values[at] ?? NaN) + (values[at + 1] ?? NaN);
  const finer: Column = [values[0]];
  for (let index = 1; index < values.length; index++) {
    const [before, after] = [values[index - 1], values[index]];
    const middle = Math.max(2, Math.min(index, values.length - 2));
    const [left, right] = [bend(middle - 1), bend(middle)];
    const agreed = left * right > 0 ? Math.sign(left) * Math.min(Math.abs(left), Math.abs(right)) : 0;
    finer.push(before === null || after === null ? null : (before + after) / 2 - agreed / 8, after);
  }
  return finer;
}
