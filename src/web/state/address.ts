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

export type Entries = Record<string, string>;

const isContent = (key: string): boolean => key === "script" || key === "game" || key.startsWith("tables.");

/** These say where the page is, and nothing about a game. */
const PLACE = ["view", "job", "after", "mine", "pin", "move"];

const picked = (address: Address, wanted: (key: string) => boolean): Entries =>
  Object.fromEntries([...address].filter(([key]) => wanted(key)));

/** What a designer writes: the script, or the name of a listed game, and the spreadsheets. */
export const contentOf = (address: Address): Entries => picked(address, isContent);

/** What is being tried on it: rules, strategies, and the choices within each view. */
export const settingsOf = (address: Address): Entries =>
  picked(address, (key) => !isContent(key) && !PLACE.includes(key));

export function withContent(address: Address, content: Entries): Address {
  return new Map([...Object.entries(content), ...[...address].filter(([key]) => !isContent(key))]);
}

/** The same view on another game. */
export const switchedTo = (address: Address, game: Entries): Address =>
  edited(new Map(Object.entries(game)), { view: address.get("view") });
