// Opening and saving files on the user's own machine.
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

/** The browser reads the file some time after the click, and does not say when. */
const KEEP_FILE_MS = 60_000;

export function saveFile(content: Blob | string, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

/** As editors and spreadsheets save it: UTF-8, UTF-16 with its mark, or else Windows-1252. Undefined if it is no text. */
export async function readText(file: File): Promise<string | undefined> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.includes("\0") ? undefined : text;
}

interface Props {
  /** Extensions, as in ".lua,.txt". */
  accept: string;
  onFile(file: File): void;
  children: ComponentChildren;
}

export function OpenButton({ accept, onFile, children }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    currentTarget.value = ""; // so that the same file can be opened again
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" accept={accept} hidden onChange={take} />
    </>
  );
}
