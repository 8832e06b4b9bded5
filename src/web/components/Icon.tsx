import type { JSX } from "preact";

/** Strokes on a 16 × 16 grid. */
const PATHS = {
  check: "M3 8.5l3.2 3.2L13 4.8",
  cross: "M4 4l8 8M12 4l-8 8",
  unequal: "M3 6h10M3 10h10M10.5 2.5l-5 11",
  dash: "M4 8h8",
  query: "M5.5 5.8a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2.9-1.2 1.8M8 12.5v.1",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  pin: "M5.5 2h5M6.5 2v4.5L4 9.5h8L9.5 6.5V2M8 9.5V14",
  link: "M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1",
  terminal: "M3 4.5L6.5 8 3 11.5M8.5 12H13",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3l2 1.5",
  undo: "M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.5 10.5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  up: "M3.5 10L8 5.5l4.5 4.5",
  die: "M3 3h10v10H3zM5.8 5.8v.1M8 8v.1M10.2 10.2v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
