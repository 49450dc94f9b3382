import type { Point } from "../svg/geometry";

/** The pointer's place in the picture's own pixels. */
export function pointerIn(surface: HTMLElement, event: PointerEvent): Point {
  const { left, top, width, height } = surface.getBoundingClientRect();
  // A frame or a slide may be scaled as a whole.
  return [
    ((event.clientX - left) * surface.offsetWidth) / width,
    ((event.clientY - top) * surface.offsetHeight) / height,
  ];
}
