// Kept out of the site's stylesheet, which every visitor downloads.

export const STYLE = `
  .ll-turtle-picture {
    position: relative;
    overflow: hidden;
    aspect-ratio: var(--ll-ratio);
    border-radius: 4px;
    background: var(--ll-surface);
    box-shadow: 0 0 0 1px var(--ll-border);
    color: var(--ll-text);
    direction: ltr;
    forced-color-adjust: none;
    print-color-adjust: exact;
  }
  .ll-turtle-picture:focus { outline: 2px solid var(--ll-accent); outline-offset: 1px; }
  run-python .ll-turtle-picture > svg { position: absolute; inset: 0; width: 100%; height: 100%; will-change: transform; }
  .ll-turtle[data-play] .ll-turtle-picture { user-select: none; -webkit-user-select: none; }
  .ll-turtle-picture :is(polyline, polygon):not([stroke-width]) { vector-effect: non-scaling-stroke; }
  .ll-turtle-bar, .ll-turtle-keys { display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; }
  .ll-turtle-bar { justify-content: end; padding-top: 4px; }
  .ll-turtle-hint { flex: 1; color: var(--ll-muted); font-size: 13px; }
  .ll-turtle-keys { flex: 1 0 100%; justify-content: center; gap: 6px; margin: 4px 0; }
  .ll-turtle-keys > .ll-button { min-width: 52px; min-height: 44px; touch-action: none; user-select: none; -webkit-user-select: none; }
  .ll-turtle:not([data-state=running] [data-play=on]) :is(.ll-turtle-close, .ll-turtle-keys, .ll-turtle-hint),
  .ll-turtle-keys:empty, .ll-turtle-keys:empty + .ll-turtle-hint { display: none; }
  .ll-turtle-picture:focus + * > .ll-turtle-hint { visibility: hidden; }
  @media (any-pointer: coarse) { .ll-turtle-hint { display: none; } }
  @media not (any-pointer: coarse) { .ll-turtle-keys { display: none; } }
  @media print { .ll-turtle-bar { display: none; } }
  .ll-stepper .ll-turtle-picture { width: min(100%, 300px * var(--ll-ratio)); margin-bottom: 6px; }
`;
