// A straight line for each pair of points.

import type { Kind } from "../marks/kind";
import { type PairSeries, pairData, pairEnds } from "../marks/pairs";
import { segmentItems } from "../marks/vertices";

export const segments: Kind<PairSeries> = { ...pairData, ...segmentItems(pairEnds) };
