// A value that outlives the page. Where the browser refuses storage, it lasts until the page closes.
export interface Stored {
  read(): string | undefined;
  write(value: string): void;
}

export function stored(name: string): Stored {
  const key = `evenkeel.${name}`;
  let unsaved: string | undefined;
  return {
    read() {
      try {
        return unsaved ?? localStorage.getItem(key) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        localStorage.setItem(key, value);
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
