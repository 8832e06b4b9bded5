// The designer's own games, kept in this browser. Each has keys of its own, so that two tabs do not overwrite each
// other's. What is on show is one of them only while its content is equal, and only then do edits reach it. So nothing
// from a link, a template or another tab can replace a game: editing such a thing makes a new one.
import { type Address, contentOf, type Entries } from "./address";
import { isUnsaved, readJson, type Stored, stored, storedNames } from "./storage";

export interface MyGame {
  id: string;
  name: string;
  /** When its content last changed, in milliseconds since 1970. */
  edited: number;
  content: Entries;
  settings: Entries;
  removed?: boolean;
}

export type Version = Pick<MyGame, "edited" | "content">;

export const KEPT_VERSIONS = 40;
const VERSION_INTERVAL_MS = 120_000;

/** A change of more characters than this is no typing, so what it replaces is kept at once. */
const LARGE_CHANGE = 80;

/** Earlier releases had room for one script, under this key. It is left in place. */
export const DRAFT_ID = "draft";

const gameKey = (id: string): Stored => stored(`game.${id}`);
const versionsKey = (id: string): Stored => stored(`versions.${id}`);

/** Sends "change" when any game has changed, in this tab or another. */
export const library = new EventTarget();
let listed: MyGame[] | undefined;

function changed(): void {
  listed = undefined;
  library.dispatchEvent(new Event("change"));
}
addEventListener("storage", changed);

function write(game: MyGame): void {
  const text = JSON.stringify(game);
  // When storage is full, the game itself matters more than its oldest versions.
  for (let versions = versionsOf(game.id); !gameKey(game.id).write(text) && versions.length > 0;) {
    versions = versions.slice(0, versions.length >> 1);
    versionsKey(game.id).write(JSON.stringify(versions));
  }
  changed();
}

/** The title in a script's first comment. */
export const titleOf = (script: string | undefined): string | undefined =>
  /^\s*--+(?!\[)[ \t]*(\S.{0,59})/u.exec(script ?? "")?.[1]?.trim();

function importDraft(): void {
  const script = stored("draft").read();
  const imported = stored("draft-imported");
  if (script === undefined || imported.read() !== undefined) return;
  const draft = { id: DRAFT_ID, name: titleOf(script) ?? "My draft", edited: Date.now(), content: { script } };
  if (gameKey(DRAFT_ID).write(JSON.stringify({ ...draft, settings: {} }))) imported.write("yes");
}
importDraft();

/** The last edited first, and the removed ones too. */
export function allMyGames(): MyGame[] {
  listed ??= storedNames("game.")
    .flatMap((id) => readJson<MyGame>(gameKey(id)) ?? [])
    .sort((a, b) => b.edited - a.edited);
  return listed;
}

export const myGames = (): MyGame[] => allMyGames().filter(({ removed }) => !removed);

export const myGame = (id: string | undefined): MyGame | undefined => myGames().find((game) => game.id === id);

function areEqual(a: Entries, b: Entries): boolean {
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => a[key] === b[key]);
}

/** The game that an address shows, if it is one of mine. */
export function ownerOf(address: Address): MyGame | undefined {
  const content = contentOf(address);
  const alike = myGames().filter((game) => areEqual(game.content, content));
  return alike.find(({ id }) => id === address.get("mine")) ?? (address.has("script") ? alike[0] : undefined);
}

export const isKept = ({ id }: MyGame): boolean => !isUnsaved(`game.${id}`);

/** The newest first. */
export const versionsOf = (id: string): Version[] => readJson<Version[]>(versionsKey(id)) ?? [];

function changedLength(before: string, after: string): number {
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  for (let back = 1; same < shorter && before.at(-back) === after.at(-back); back++) same++;
  return Math.max(before.length, after.length) - same;
}

function keepVersion({ id, edited, content }: MyGame, next: Entries, always: boolean): void {
  const versions = versionsOf(id);
  const [last] = versions;
  const isLarge = Object.keys(content).some((key) => changedLength(content[key] ?? "", next[key] ?? "") > LARGE_CHANGE);
  if (last && areEqual(last.content, content)) return;
  if (last && !always && !isLarge && Date.now() - last.edited < VERSION_INTERVAL_MS) return;
  const kept = [{ edited, content }, ...versions].slice(0, KEPT_VERSIONS);
  while (!versionsKey(id).write(JSON.stringify(kept)) && kept.length > 1) kept.pop();
}

/** With `asVersion`, the content that it replaces is kept however small the change. */
export function changeContent(game: MyGame, content: Entries, asVersion: boolean): void {
  if (areEqual(game.content, content)) return;
  keepVersion(game, content, asVersion);
  write({ ...game, content, edited: Date.now() });
}

export function changeSettings(game: MyGame, settings: Entries): void {
  if (!areEqual(game.settings, settings)) write({ ...game, settings });
}

function unusedName(name: string): string {
  const names = myGames().map((game) => game.name);
  let free = name;
  for (let number = 2; names.includes(free); number++) free = `${name} (${number})`;
  return free;
}

export function addMyGame(name: string, content: Entries, settings: Entries = {}): MyGame {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("");
  const game = { id, name: unusedName(name), edited: Date.now(), content, settings };
  write(game);
  return game;
}

export const rename = (game: MyGame, name: string): void => write({ ...game, name });

export const setRemoved = (game: MyGame, removed: boolean): void => write({ ...game, removed });

export function deleteForGood({ id }: MyGame): void {
  gameKey(id).remove();
  versionsKey(id).remove();
  changed();
}
