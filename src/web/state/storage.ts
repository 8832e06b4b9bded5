// A value that outlives the page. Where the browser refuses storage, it lasts until the page closes.
export interface Stored {
  read(): string | undefined;
  write(value: string): void;
}

export function stored(name: string, area: "localStorage" | "sessionStorage" = "localStorage"): Stored {
  const key = `evenkeel.${name}`;
  let unsaved: string | undefined;
  return {
    read() {
      try {
        return unsaved ?? window[area].getItem(key) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        window[area].setItem(key, value);
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
