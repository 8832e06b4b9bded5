import { token } from "./client";
import type { Request, Task } from "./types";

/** Within single quotes a POSIX shell changes nothing, so only the quote itself needs care. */
const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** JSON leaves DEL and the C1 controls as they are, and a terminal would act on them when pasted. */
const withoutControls = (json: string): string =>
  json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

/** Linux allows an argument 128 KiB, and other systems less. */
const LONGEST_ARGUMENT = 8000;

/** The token is named, not included, so that the command is safe to pass on. */
export function curlCommand(task: Task, request: Request): string {
  const url = new URL(`v1/${task}`, document.baseURI);
  const authorization = token.read() ? ' -H "Authorization: Bearer $EVENKEEL_TOKEN"' : "";
  const body = withoutControls(JSON.stringify(request));
  const start = `curl ${quoted(url.origin + url.pathname)}${authorization}`;
  return body.length <= LONGEST_ARGUMENT ? `${start} -d ${quoted(body)}` : `${start} -d @- <<'JSON'\n${body}\nJSON\n`;
}
