// A horizontal line across the chart at each y.

import { ruleKind } from "../marks/rules";

export const hline = ruleKind("y", ({ values }, { box, y }) => (index) => {
  const at = y.at(values[index]);
  return [box.left, box.right].map((side) => [side, at]);
});
