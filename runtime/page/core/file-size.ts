export function readableSize(bytes: number): string {
  const [unit, scale] = bytes < 1e3 ? ["byte", 1] : bytes < 1e6 ? ["kilobyte", 1e3] : ["megabyte", 1e6];
  const unitDisplay = unit === "byte" ? "long" : "short";
  const language = document.documentElement.lang.replaceAll("_", "-") || undefined;
  return (bytes / scale).toLocaleString(language, {
    style: "unit",
    unit,
    unitDisplay,
    maximumFractionDigits: 1,
  });
}
