// The sheet of one rule, with the ways to change it and to take a change back.
import { useMemo } from "preact/hooks";
import { type Edits, entriesIn } from "../../state/address";
import { ownerOf } from "../../state/myGames";
import { currentAddress } from "../../state/navigation";
import { useWorkbench } from "../../state/workbench";
import { sheetEdits } from "./edits";
import { type Sheet, sheetOf } from "./sheet";

const MOST_UNDOS = 100;

/** By game and table. They outlast the view, since an edit is judged in other views. */
const histories = new Map<string, { before: Edits; after: Edits }[]>();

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
  // The first edit of an example makes a game of mine, so the key is taken afresh after each.
  const historyKey = (): string => `${ownerOf(currentAddress())?.id ?? game.name} ${rule}`;
  const undos = histories.get(historyKey()) ?? [];
  const sources = ["preset", `tables.${rule}`, `rules.${rule}`].map((key) => address.get(key));
  const tuned = JSON.stringify(entriesIn(address, `set.${rule}`));
  const sheet = useMemo(() => sheetOf(address, game, rule), [game.rules, rule, tuned, ...sources]);

  const write = (edits: Edits, asVersion?: boolean): void =>
    `tables.${rule}` in edits ? save(edits, asVersion) : edit(edits);

  function apply(edits: Edits, asVersion?: boolean): void {
    const before = Object.fromEntries(Object.keys(edits).map((key) => [key, currentAddress().get(key)]));
    if (Object.keys(edits).every((key) => edits[key] === before[key])) return;
    write(edits, asVersion);
    histories.set(historyKey(), [...(histories.get(historyKey()) ?? []), { before, after: edits }].slice(-MOST_UNDOS));
  }

  // Back, or another tab, may have put other text here since.
  const last = undos.at(-1);
  const canUndo = last !== undefined && Object.entries(last.after).every(([key, text]) => address.get(key) === text);

  function undo(): void {
    if (!canUndo) return;
    histories.set(historyKey(), undos.slice(0, -1));
    write(last.before, true);
  }

  // One event can both end a cell's edit and make another change, before the page is drawn again.
  const change: SheetEditor["change"] = (how, asVersion) =>
    apply(sheetEdits(how(sheetOf(currentAddress(), game, rule))), asVersion);
  return { sheet, change, apply, undo, canUndo };
}
