import type { Kind } from "../area";

export const drawChart: Kind<"chart"> = ({ chart }, area) => [area.placeChart(chart)];
