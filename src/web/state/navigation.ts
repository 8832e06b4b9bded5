// Holds the address, and keeps it in step with the browser's location and history.
import {
  type Address,
  contentOf,
  type Edits,
  edited,
  fragmentOf,
  parseAddress,
  settingsOf,
  withContent,
} from "./address";
import { addMyGame, changeContent, DRAFT_ID, myGame, ownerOf } from "./myGames";
import { stored } from "./storage";
import { rememberSettings } from "./switching";

/** Safari allows a page 100 history changes in 30 seconds, and a slider would make more. */
const WRITE_INTERVAL_MS = 350;

/** Firefox refuses an address of over 1 MiB. */
export const LONGEST_LINK = 1_000_000;

/** What a step in the history holds beside its address. Unlike the fragment, it does not travel with a link. */
interface Step {
  /** It shows this game of mine, as it is now rather than as it was. */
  mine?: string;
  /** Stands in for one that is too long. */
  fragment?: string;
}

function readLocation(): Address {
  const step: Step | null = history.state === DRAFT_ID ? { mine: DRAFT_ID } : history.state;
  const written = parseAddress(step?.fragment ?? location.hash);
  const mine = myGame(step?.mine);
  return mine ? edited(withContent(written, mine.content), { mine: mine.id }) : written;
}

/** The location lags behind the edits, so a reload starts from this instead. */
const latestFragment = stored("fragment", "sessionStorage");

function firstAddress(): Address {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const fragment = navigation?.type === "reload" ? latestFragment.read() : undefined;
  return fragment === undefined ? readLocation() : parseAddress(fragment);
}

let address = firstAddress();
let lastWrite = -Infinity;
let timer: number | undefined;

/** Sends "change" for each new address. */
export const navigation = new EventTarget();

export const currentAddress = (): Address => address;

function writeLocation(how: "replaceState" | "pushState" = "replaceState"): void {
  clearTimeout(timer);
  lastWrite = performance.now();
  const fragment = fragmentOf(address);
  const isTooLong = fragment.length > LONGEST_LINK;
  const step: Step = { mine: ownerOf(address)?.id, fragment: isTooLong ? fragment : undefined };
  history[how](step, "", address.size > 0 && !isTooLong ? fragment : location.pathname + location.search);
  rememberSettings(address);
}

function show(next: Address): void {
  address = next;
  if (!latestFragment.write(fragmentOf(address))) latestFragment.remove();
  navigation.dispatchEvent(new Event("change"));
}

/** Shows another address, with no new step in the history. */
export function replace(next: Address): void {
  show(next);
  clearTimeout(timer);
  timer = setTimeout(() => writeLocation(), Math.max(0, lastWrite + WRITE_INTERVAL_MS - performance.now()));
}

export const edit = (edits: Edits): void => replace(edited(address, edits));

/** A new step in the history, so that Back returns to all that was typed. */
export function go(next: Address): void {
  writeLocation();
  show(next);
  writeLocation("pushState");
}

/** Changes the script or a spreadsheet, and saves it. What is not yet one of my games becomes one, under `name`. */
export function editContent(edits: Edits, name: string, asVersion = false): void {
  const next = edited(address, edits);
  const mine = ownerOf(address) ?? addMyGame(name, contentOf(address), settingsOf(next));
  changeContent(mine, contentOf(next), asVersion);
  replace(edited(next, { mine: mine.id }));
}

function followLink(event: MouseEvent): void {
  const href = (event.target as Element).closest("a")?.getAttribute("href");
  const opensElsewhere = event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!href?.startsWith("#") || opensElsewhere || event.defaultPrevented) return;
  event.preventDefault();
  go(parseAddress(href));
}

addEventListener("click", followLink);
addEventListener("popstate", () => {
  rememberSettings(address);
  replace(readLocation());
});
addEventListener("pagehide", () => rememberSettings(address));
replace(address);
