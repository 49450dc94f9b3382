// A rectangle with each pair of points as opposite corners.

import type { Layout } from "../axes/layout";
import type { Kind } from "../marks/kind";
import { type PairSeries, pairData, pairEnds } from "../marks/pairs";
import { polygonItems, type Vertices } from "../marks/vertices";
import { rectangle } from "../svg/geometry";

export const rectangles: Kind<PairSeries> = { ...pairData, ...polygonItems(vertices) };

function vertices(series: PairSeries, layout: Layout): Vertices {
  const ends = pairEnds(series, layout);
  return (index) => rectangle(...ends(index));
}
