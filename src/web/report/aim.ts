// Playing for points.
import type { Aimed } from "../api/types";
import { figure } from "../format";

export const aimOf = ({ maximise, minimise }: Aimed): string | undefined => maximise ?? minimise;

const SMALL = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 4 });

/** A stake's mean may be a few hundredths, which two decimals would blur. */
export const fineFigure = (value: number): string =>
  Math.abs(value) >= 0.1 ? figure(value) : SMALL.format(Number(value.toFixed(4)) || 0).replace("-", "−");
