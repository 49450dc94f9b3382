// A field is one value that each item of a series has: a row of the tooltip, and a column of the table.

import type { Chart, Column } from "../../../chart-spec";
import { text } from "../../core/text";
import { formatValue } from "../axes/format";

export type Value = number | string | null;

export interface Field {
  /** Series that have a field with the same id and heading share a column. */
  id: string;
  heading: string;
  at(index: number): Value;
}

/** Values along an axis, under its label. `role` is the key of a text that marks a second field of one axis. */
export function axisField(
  chart: Chart,
  name: "x" | "y",
  at: (index: number) => number | null,
  role?: string,
): Field {
  const { label = name, categories } = chart[name];
  return {
    id: name + (role ?? ""),
    heading: role ? text(role, { name: label }) : label,
    at: (index) => categories?.[at(index) ?? -1] ?? at(index),
  };
}

export function columnField(chart: Chart, name: "x" | "y", values: Column, role?: string): Field {
  return axisField(chart, name, (index) => values[index], role);
}

export function formatField(value: Value): string {
  return typeof value === "number" ? formatValue(value) : (value ?? text("chart.missing"));
}
