// The user's own script. The script on show is the draft only while the two are equal, and only then do edits reach the
// draft. So nothing from a link, a template or another tab can overwrite it.
import { stored } from "./storage";

export const draft = stored("draft");

/** Whether editing this script edits the draft. The first script to be edited becomes it. */
export function isDraft(script: string): boolean {
  return (draft.read() ?? script) === script;
}
