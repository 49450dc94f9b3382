// A vertical line across the chart at each x.

import { ruleKind } from "../marks/rules";

export const vline = ruleKind("x", ({ values }, { box, x }) => (index) => {
  const at = x.at(values[index]);
  return [box.bottom, box.top].map((side) => [at, side]);
});
