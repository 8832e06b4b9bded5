// The page's whole state is a flat map of what was typed, kept in the address's fragment. Keys that stand for request
// fields have the API's names ("rules.goal", "strategy.first", "games"), so an error's `field` finds its input.
export type Address = ReadonlyMap<string, string>;

/** New values by key. Undefined removes a key, which puts back its default. */
export type Edits = Record<string, string | undefined>;

export const parseAddress = (fragment: string): Address => new Map(new URLSearchParams(fragment.replace(/^#/, "")));

export const fragmentOf = (address: Address): string => `#${new URLSearchParams([...address])}`;

export function edited(address: Address, edits: Edits): Address {
  const result = new Map(address);
  for (const [key, value] of Object.entries(edits)) {
    if (value === undefined) result.delete(key);
    else result.set(key, value);
  }
  return result;
}

/** The entries under "group.", by the rest of their keys. */
export function entriesIn(address: Address, group: string): [name: string, text: string][] {
  const prefix = `${group}.`;
  return [...address].filter(([key]) => key.startsWith(prefix)).map(([key, text]) => [key.slice(prefix.length), text]);
}

export function clearing(address: Address, group: string): Edits {
  return Object.fromEntries(entriesIn(address, group).map(([name]) => [`${group}.${name}`, undefined]));
}

/** Edits that keep the view and drop the rest, which belongs to the game being left. */
export function switchingTo(address: Address, source: { game: string } | { script: string }): Edits {
  const dropped = [...address.keys()].filter((key) => key !== "view").map((key) => [key, undefined]);
  return { ...Object.fromEntries(dropped), ...source };
}
