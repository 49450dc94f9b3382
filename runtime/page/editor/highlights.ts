// Where a cell's `hl_lines` are once the learner has edited it. The text alone decides, so a saved draft,
// Undo and Reset all show the same marks.

/** `marked` and the result are indexes of lines, in `before` and in `after`. */
export function followLines(before: string[], marked: number[], after: string[]): number[] {
  if (!marked.length || !after.length) return [];
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const within = (from: number, to: number, start: number, end: number) =>
    followLines(
      before.slice(from, to),
      marked.filter((line) => line >= from && line < to).map((line) => line - from),
      after.slice(start, end),
    ).map((line) => line + start);
  if (head || tail) {
    const [to, end] = [before.length - tail, after.length - tail];
    const last = marked.filter((line) => line >= to).map((line) => line - to + end);
    return [...marked.filter((line) => line < head), ...within(head, to, head, end), ...last];
  }
  // A line that is in both divides the rest. Its indentation may have changed.
  const places = new Map(after.map((line, index) => [line.trim(), index] as const).reverse());
  const shared = [...before.keys()].filter((line) => before[line].trim() && places.has(before[line].trim()));
  if (shared.length) {
    const line = shared[shared.length >> 1];
    const place = places.get(before[line].trim()) as number;
    return [
      ...within(0, line, 0, place),
      ...(marked.includes(line) ? [place] : []),
      ...within(line + 1, before.length, place + 1, after.length),
    ];
  }
  // These lines were all rewritten.
  if (marked.length === before.length) {
    const written = [...after.keys()].filter((line) => after[line].trim());
    return written.length ? written : [0];
  }
  return marked.filter((line) => line < after.length);
}
