import type { JSX } from "preact";
import { call } from "../api/client";
import type { Request } from "../api/types";
import { ActionButton } from "./ActionButton";
import { saveFile } from "./files";
import { Icon } from "./Icon";

/** A button rather than a link, since a link can send neither a body nor the token. */
export function CsvButton({ path, request, name }: { path: string; request?: Request; name: string }): JSX.Element {
  async function download(): Promise<void> {
    const response = await call(path, { body: request && JSON.stringify(request), accept: "text/csv" });
    saveFile(await response.blob(), `${name}.csv`);
  }
  return (
    <ActionButton work={download}>
      <Icon name="download" />
      Download CSV
    </ActionButton>
  );
}
