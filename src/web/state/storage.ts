// Values that outlive the page. Where the browser refuses storage, they last until the page closes.
export interface Stored {
  read(): string | undefined;
  /** False if the browser did not keep it. */
  write(value: string): boolean;
  remove(): void;
}

type Area = "localStorage" | "sessionStorage";

const PREFIX = "evenkeel.";
const unsaved = new Map<string, string>();

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function stored(name: string, area: Area = "localStorage"): Stored {
  const key = PREFIX + name;
  return {
    read: () => unsaved.get(key) ?? attempt(() => window[area].getItem(key)) ?? undefined,
    write(value) {
      unsaved.set(key, value);
      attempt(() => {
        window[area].setItem(key, value);
        unsaved.delete(key);
      });
      return !unsaved.has(key);
    },
    remove() {
      unsaved.delete(key);
      attempt(() => window[area].removeItem(key));
    },
  };
}

/** Whether the value will be gone when the page closes. */
export const isUnsaved = (name: string): boolean => unsaved.has(PREFIX + name);

/** The rest of each name in local storage that starts with `start`. */
export function storedNames(start: string): string[] {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
}

/** Undefined where there is nothing, or nothing that can be read. */
export function readJson<T>(value: Stored): T | undefined {
  return attempt(() => JSON.parse(value.read() ?? "") as T) ?? undefined;
}
