// Draws what has too many parts for SVG as an image mask, through which the page's own colour shows.

import type { Box, Point } from "./geometry";
import { newId, svg } from "./svg";

/** `opacities` runs row by row from the top, from 0 to 1. */
export function maskedFill(opacities: Float32Array, width: number, box: Box, color?: string): SVGElement[] {
  const canvas = Object.assign(document.createElement("canvas"), { width, height: opacities.length / width });
  const image = new ImageData(canvas.width, canvas.height);
  image.data.fill(255);
  for (let index = 0; index < opacities.length; index++) image.data[index * 4 + 3] = opacities[index] * 255;
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  const place = { x: box.left, y: box.top, width: box.right - box.left, height: box.bottom - box.top };
  const id = newId();
  return [
    svg("mask", { id }, svg("image", { ...place, href: canvas.toDataURL(), preserveAspectRatio: "none" })),
    svg("rect", { ...place, mask: `url(#${id})`, fill: "currentColor", style: color && `color:${color}` }),
  ];
}

/** A dot for each point, darker where they pile up. A lone one stays plain to see. */
export function densityImage(points: Point[], radius: number, area: Box): SVGElement[] {
  const sharpness = Math.min(devicePixelRatio, 1.5);
  const spread = Math.ceil(Math.min(radius, 4) * sharpness);
  const border = (spread + 2) / sharpness;
  const [left, top] = [area.left - border, area.top - border];
  const width = Math.ceil((area.right + border - left) * sharpness) + 1;
  const height = Math.ceil((area.bottom + border - top) * sharpness) + 1;
  const hits = new Float32Array(width * height);
  for (const [x, y] of points)
    hits[Math.floor((y - top) * sharpness) * width + Math.floor((x - left) * sharpness)]++;

  const piles = new Float32Array(hits.length);
  const struck: number[] = [];
  for (let index = 0; index < hits.length; index++) if (hits[index]) struck.push(index);
  for (let down = -spread; down <= spread; down++) {
    for (let across = -spread; across <= spread; across++) {
      const cover = Math.min(
        1,
        radius * sharpness + 0.5 - Math.hypot(across, down),
        spread + 0.5 - Math.hypot(across, down),
      );
      if (cover > 0) for (const index of struck) piles[index + down * width + across] += cover * hits[index];
    }
  }
  let deepest = 2;
  for (const index of struck) deepest = Math.max(deepest, piles[index]);
  for (let index = 0; index < piles.length; index++) {
    const pile = piles[index];
    if (pile) piles[index] = pile <= 1 ? 0.35 * pile : 0.35 + 0.65 * Math.sqrt((pile - 1) / (deepest - 1));
  }
  return maskedFill(piles, width, {
    left,
    top,
    right: left + width / sharpness,
    bottom: top + height / sharpness,
  });
}
