import type { Chart } from "../../chart-spec";
import { Figure } from "./figure";
import type { ChartView } from "./view";

/** Fills a `figure.ll-chart`, which need not be visible or in the page yet. */
export function drawChart(figure: HTMLElement, chart: Chart): ChartView {
  return new Figure(figure, chart);
}
