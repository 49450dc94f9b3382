import { FOREGROUND } from "../svg/svg";

/** After Okabe and Ito's colour-blind-safe hues, each adjusted to stand out on a light and a dark page. */
export const PALETTE: Record<string, string> = {
  blue: "light-dark(#0b6bb8, #5fb0f5)",
  orange: "light-dark(#d95f02, #ff9a4d)",
  green: "light-dark(#00926b, #3cc9a0)",
  pink: "light-dark(#c2569a, #f093c8)",
  gold: "light-dark(#b08300, #e8cc50)",
  sky: "light-dark(#2b9bd0, #a5e0f7)",
  purple: "light-dark(#6a45c0, #b09af5)",
  red: "light-dark(#c42436, #ff707a)",
  gray: "light-dark(#737b87, #9aa3b0)",
  black: FOREGROUND,
};
