// Colours are picked from fixed lists by a name or a place, so that no user's text reaches a style.
const SERIES_COUNT = 8;

export const seriesColour = (index: number): string => `var(--series-${(index % SERIES_COUNT) + 1})`;

/** The sides come first in `outcomes`, so each keeps its colour in every chart. */
export function outcomeColour(outcome: string, outcomes: string[]): string {
  const index = outcomes.filter((name) => name !== "draw" && name !== "unfinished").indexOf(outcome);
  return index < 0 ? "var(--neutral)" : seriesColour(index);
}

/** A game piece's colour, and one that can be read on it. */
export interface Paint {
  fill: string;
  ink: string;
}

const light = (fill: string): Paint => ({ fill, ink: "#15242d" });
const dark = (fill: string): Paint => ({ fill, ink: "#ffffff" });

const PAINTS = new Map([
  ["red", dark("#cf3f36")],
  ["blue", dark("#2f6fd0")],
  ["green", dark("#27854b")],
  ["yellow", light("#f2c837")],
  ["orange", light("#f39237")],
  ["purple", dark("#8455c4")],
  ["pink", light("#f291bb")],
  ["brown", dark("#8a5a3a")],
  ["cyan", light("#55cbdc")],
  ["teal", dark("#14807d")],
  ["olive", dark("#6f7a1f")],
  ["magenta", dark("#bd2f9c")],
  ["lime", light("#a5d843")],
  ["indigo", dark("#4a45b0")],
  ["gold", light("#d9a520")],
  ["grey", light("#a9b2b8")],
  ["white", light("#fafafa")],
  ["black", dark("#23282c")],
]);

/** A paint for each name: its own if it is a known colour, and else one that no other name has claimed. */
export function paintsFor(names: string[]): Paint[] {
  const own = names.map((name) => PAINTS.get(name.toLowerCase()));
  const spare = [...PAINTS.values()].filter((paint) => !own.includes(paint));
  return own.map((paint, index) => paint ?? spare.shift() ?? light(`hsl(${index * 47} 60% 70%)`));
}
