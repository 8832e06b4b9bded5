// Groups a distribution into few enough bars to draw.
import type { Measure } from "../api/types";

export interface Bin {
  /** The first and last whole number that it holds. */
  from: number;
  to: number;
  probability: number;
}

const MOST_BINS = 60;

/** A long thin tail would squeeze the rest into a corner, so the chart ends where this much is left. */
const HIDDEN_TAIL = 0.001;

function lastShown({ distribution = [] }: Measure): number {
  let sum = 0;
  const last = distribution.find(({ probability }) => (sum += probability) >= 1 - HIDDEN_TAIL);
  return (last ?? distribution.at(-1))?.value ?? -Infinity;
}

/** One list for each measure, all over the same bins so that they can be compared. */
export function binned(measures: Measure[]): Bin[][] {
  const low = Math.min(...measures.map(({ distribution }) => distribution?.[0]?.value ?? Infinity));
  const span = Math.max(...measures.map(lastShown)) - low + 1;
  const size = Math.ceil(span / MOST_BINS);
  return measures.map(({ distribution = [] }) => {
    const bins = Array.from({ length: Math.ceil(span / size) }, (_, index) => {
      const from = low + index * size;
      return { from, to: from + size - 1, probability: 0 };
    });
    for (const { value, probability } of distribution) {
      const bin = bins[Math.floor((value - low) / size)];
      if (bin) bin.probability += probability;
    }
    return bins;
  });
}
