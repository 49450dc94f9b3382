// Points and paths in pixels. A point with a NaN in it is a gap.

export type Point = [number, number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Past this many items, a series is drawn only to the precision of the screen. */
export const DENSE = 4000;

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function isDrawn(point: Point): boolean {
  return !Number.isNaN(point[0] + point[1]);
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.left - 0.5 && x <= box.right + 0.5 && y >= box.top - 0.5 && y <= box.bottom + 0.5;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function boxAround(points: Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const point of points) {
    box.left = Math.min(box.left, point[0]);
    box.right = Math.max(box.right, point[0]);
    box.top = Math.min(box.top, point[1]);
    box.bottom = Math.max(box.bottom, point[1]);
  }
  return box;
}

export function nearestIn(box: Box, [x, y]: Point): Point {
  return [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];
}

export function rounded(pixels: number): number {
  return Math.round(pixels * 100) / 100;
}

export function rectangle(from: Point, to: Point): Point[] {
  return [from, [from[0], to[1]], to, [to[0], from[1]]];
}

export function pathOf(points: Point[]): string {
  return points.map(([x, y], index) => `${index ? "L" : "M"}${rounded(x)},${rounded(y)}`).join("");
}

/** Browsers drop or misdraw a shape with huge coordinates, so far corners are brought nearer. */
export function polygonOf(points: Point[]): string {
  return `${pathOf(points.map(([x, y]) => [clamp(x, -1e5, 1e5), clamp(y, -1e5, 1e5)]))}Z`;
}

/** The last point in the box on the way from `from` to `to`. Measuring from `from` keeps a far `to` exact. */
function lastInside(box: Box, from: Point, to: Point): Point | undefined {
  if (contains(box, ...to)) return to;
  // Between two points this far off, rounding alone would decide where the line passes.
  if ([from, to].every(([x, y]) => Math.abs(x) + Math.abs(y) > 1e13)) return undefined;
  let [enter, leave] = [0, 1];
  for (const [axis, low, high] of [
    [0, box.left, box.right],
    [1, box.top, box.bottom],
  ]) {
    const crossings = [low, high].map((edge) => (edge - from[axis]) / (to[axis] - from[axis]) || 0);
    enter = Math.max(enter, Math.min(...crossings));
    leave = Math.min(leave, Math.max(...crossings));
  }
  if (enter > leave) return undefined;
  return nearestIn(box, [from[0] + (to[0] - from[0]) * leave, from[1] + (to[1] - from[1]) * leave]);
}

/** The unbroken runs of a line that lie in the box. A point between two gaps is a run of one. */
export function clipLine(points: Point[], box: Box): Point[][] {
  const found: Point[][] = [];
  let open: Point[] | undefined;
  points.forEach((point, index) => {
    const inside = contains(box, point[0], point[1]);
    const before = points[index - 1];
    if (open && inside) open.push(point);
    else if (before && isDrawn(before) && isDrawn(point)) {
      const end = lastInside(box, before, point);
      if (open) open.push(end ?? before);
      else if (end) found.push([lastInside(box, point, before) ?? end, end]);
    } else if (inside) found.push([point]);
    open = inside ? found.at(-1) : undefined;
  });
  return found;
}

/** Of each run of points within one column of pixels, keeps the first, lowest, highest and last. */
export function downsample(points: Point[]): Point[] {
  const kept: Point[] = [];
  for (let first = 0, last = 0; first < points.length; first = ++last) {
    const column = Math.floor(points[first][0]);
    let [lowest, highest] = [first, first];
    while (points[last + 1] && Math.floor(points[last + 1][0]) === column) {
      last++;
      if (points[last][1] < points[lowest][1]) lowest = last;
      if (points[last][1] > points[highest][1]) highest = last;
    }
    let before = -1;
    for (const index of [first, Math.min(lowest, highest), Math.max(lowest, highest), last]) {
      if (index !== before) kept.push(points[index]);
      before = index;
    }
  }
  return kept;
}
