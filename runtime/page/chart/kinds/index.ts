// The table of series kinds. Each is exported under the name that runtime/kernel/chart/kinds/ sends it by.

export { area } from "./area";
export { arrow } from "./arrow";
export { bar } from "./bar";
export { contour } from "./contour";
export { heatmap } from "./heatmap";
export { histogram } from "./histogram";
export { hline } from "./hline";
export { line } from "./line";
export { rectangles } from "./rectangles";
export { scatter } from "./scatter";
export { segments } from "./segments";
export { squares } from "./squares";
export { text } from "./text";
export { vline } from "./vline";
