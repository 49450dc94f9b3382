/** Drops the last digits, where binary arithmetic leaves its errors. */
export function tidy(value: number): number {
  return Number.isSafeInteger(value) ? value : Number(value.toPrecision(14));
}

/** The nearest multiple of `step`, which is never minus zero. */
export function snapped(value: number, step: number): number {
  return tidy(Math.round(value / step) * step) + 0;
}
