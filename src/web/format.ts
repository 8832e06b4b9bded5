// Figures and names as the page shows them.
import type { Interval } from "./api/types";

const MINUS = "−";

/** In hundredths, with halves rounded up as in the server's sentences, so that the two agree. */
const hundredths = (share: number): string => (Math.round(1000 * share) / 10).toFixed(1);

/** Never rounds a possible event to impossible, nor an uncertain one to certain. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 - 1e-9 && share >= 0.9995) return ">99.9%";
  return `${hundredths(share)}%`;
}

/** For the ticks of an axis. */
export const roundPercent = (share: number): string => `${figure(100 * share)}%`;

export const points = (difference: number): string => hundredths(Math.abs(difference));

export function signedPoints(difference: number): string {
  const size = points(difference);
  return Number(size) === 0 ? size : (difference < 0 ? MINUS : "+") + size;
}

const FIGURES = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 2 });

export const figure = (value: number): string => FIGURES.format(value).replace("-", MINUS);

export const range = ([low, high]: Interval, format: (value: number) => string): string =>
  `${format(low)} to ${format(high)}`;

const capitalised = (text: string): string => text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());

/** "board_length" becomes "Board length". */
export const label = (name: string): string => capitalised(name.replaceAll("_", " "));

export const sentence = (words: string): string => capitalised(words).replace(/(?<![.!?])$/, ".");

export const dateAndTime = (when: string | number): string =>
  new Date(when).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
