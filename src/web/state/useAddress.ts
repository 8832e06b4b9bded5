// Keeps the address in step with the browser's location and history.
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Address, type Edits, edited, fragmentOf, parseAddress } from "./address";
import { draft } from "./draft";
import { stored } from "./storage";

/** Safari allows a page 100 history changes in 30 seconds, and a slider would make more. */
const WRITE_INTERVAL_MS = 350;

/** Marks a history entry as showing the draft. Unlike the fragment, the mark does not travel with a link. */
const SHOWS_DRAFT = "draft";

function readLocation(): Address {
  const address = parseAddress(location.hash);
  const latest = history.state === SHOWS_DRAFT ? draft.read() : undefined;
  return latest === undefined ? address : edited(address, { script: latest });
}

/** The location lags behind the edits, so a reload starts from this instead. */
const latestFragment = stored("fragment", "sessionStorage");

function firstAddress(): Address {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const fragment = navigation?.type === "reload" ? latestFragment.read() : undefined;
  return fragment === undefined ? readLocation() : parseAddress(fragment);
}

function writeLocation(address: Address): void {
  const showsDraft = address.has("script") && address.get("script") === draft.read();
  const url = address.size > 0 ? fragmentOf(address) : location.pathname + location.search;
  history.replaceState(showsDraft ? SHOWS_DRAFT : null, "", url);
}

export function useAddress(): [Address, (edits: Edits) => void] {
  const [address, setAddress] = useState(firstAddress);
  const edit = useCallback((edits: Edits) => setAddress((last) => edited(last, edits)), []);
  const lastWrite = useRef(-Infinity);

  useLayoutEffect(() => {
    const follow = (): void => setAddress(readLocation());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  useLayoutEffect(() => {
    latestFragment.write(fragmentOf(address));
    const write = (): void => {
      lastWrite.current = performance.now();
      writeLocation(address);
    };
    const timer = setTimeout(write, Math.max(0, lastWrite.current + WRITE_INTERVAL_MS - performance.now()));
    return () => clearTimeout(timer);
  }, [address]);

  return [address, edit];
}
