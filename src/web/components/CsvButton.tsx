import type { JSX } from "preact";
import { call } from "../api/client";
import type { Request } from "../api/types";
import { ActionButton } from "./ActionButton";
import { Icon } from "./Icon";

/** The browser reads the file some time after the click, and does not say when. */
const KEEP_FILE_MS = 60_000;

function save(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

/** A button rather than a link, since a link can send neither a body nor the token. */
export function CsvButton({ path, request, name }: { path: string; request?: Request; name: string }): JSX.Element {
  async function download(): Promise<void> {
    const response = await call(path, { body: request && JSON.stringify(request), accept: "text/csv" });
    save(await response.blob(), `${name}.csv`);
  }
  return (
    <ActionButton work={download}>
      <Icon name="download" />
      Download CSV
    </ActionButton>
  );
}
