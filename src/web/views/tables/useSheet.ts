// The sheet of one rule, with the ways to change it and to take a change back.
import { useMemo, useState } from "preact/hooks";
import { type Edits, entriesIn } from "../../state/address";
import { currentAddress } from "../../state/navigation";
import { useWorkbench } from "../../state/workbench";
import { sheetEdits } from "./edits";
import { type Sheet, sheetOf } from "./sheet";

const MOST_UNDOS = 100;

export interface SheetEditor {
  sheet: Sheet;
  /** With `asVersion`, My games keeps what it replaces, however small the change. */
  change(how: (sheet: Sheet) => Sheet, asVersion?: boolean): void;
  apply(edits: Edits, asVersion?: boolean): void;
  undo(): void;
  canUndo: boolean;
}

export function useSheet(rule: string): SheetEditor {
  const { address, game, edit, save } = useWorkbench();
  const [undos, setUndos] = useState<{ before: Edits; after: Edits }[]>([]);
  const sources = ["preset", `tables.${rule}`, `rules.${rule}`].map((key) => address.get(key));
  const tuned = JSON.stringify(entriesIn(address, `set.${rule}`));
  const sheet = useMemo(() => sheetOf(address, game, rule), [game.rules, rule, tuned, ...sources]);

  const write = (edits: Edits, asVersion?: boolean): void =>
    `tables.${rule}` in edits ? save(edits, asVersion) : edit(edits);

  function apply(edits: Edits, asVersion?: boolean): void {
    const before = Object.fromEntries(Object.keys(edits).map((key) => [key, currentAddress().get(key)]));
    if (Object.keys(edits).every((key) => edits[key] === before[key])) return;
    setUndos((earlier) => [...earlier, { before, after: edits }].slice(-MOST_UNDOS));
    write(edits, asVersion);
  }

  // Back, or another game with a table of this name, may have put other text here since.
  const last = undos.at(-1);
  const canUndo = last !== undefined && Object.entries(last.after).every(([key, text]) => address.get(key) === text);

  function undo(): void {
    if (!canUndo) return;
    setUndos(undos.slice(0, -1));
    write(last.before, true);
  }

  // One event can both end a cell's edit and make another change, before the page is drawn again.
  const change: SheetEditor["change"] = (how, asVersion) =>
    apply(sheetEdits(how(sheetOf(currentAddress(), game, rule))), asVersion);
  return { sheet, change, apply, undo, canUndo };
}
