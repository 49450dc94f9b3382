/** Deep equality of plain data. Comparing JSON instead would cost more than drawing a large series. */
export function deepEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => deepEqual(item, b[at]));
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  return deepEqual(Object.entries(a), Object.entries(b));
}
