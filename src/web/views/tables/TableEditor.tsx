import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Problem, Rule } from "../../api/types";
import { Card } from "../../components/Card";
import { FieldError } from "../../components/Field";
import { Icon } from "../../components/Icon";
import { figure, label, sentence } from "../../format";
import { lookUp } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { problemDetail } from "../../words";
import { CellInput, type Step } from "./CellInput";
import { cellText } from "./csv";
import { droppingTuned, type Place, withBlock, withoutRow, withPasted, withRowAfter, withTunedKept } from "./edits";
import { columnLetters, Grid, shownText, widthOf } from "./Grid";
import { columnFields, headingsOf, nameColumn, type Sheet } from "./sheet";
import { SheetFiles, useFileDrop } from "./SheetFiles";
import { type SheetEditor, useSheet } from "./useSheet";
import { partOfCell } from "./values";

const within = ({ row, column }: Place, sheet: Sheet): Place => ({
  row: Math.min(Math.max(row, sheet.header), sheet.rows.length - 1),
  column: Math.min(Math.max(column, 0), widthOf(sheet) - 1),
});

/** The cell that the server's complaint names, as in "row 3, column B". */
function faultyPlace({ detail }: Problem): Place | undefined {
  const [, row, letters] = /row (\d+), column ([A-Z]+)/.exec(detail) ?? [];
  const column = [...(letters ?? "")].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
  return row ? { row: Number(row) - 1, column } : undefined;
}

function columnHint(sheet: Sheet, rule: Rule | undefined, { row, column }: Place): string {
  const [field, named] = [columnFields(sheet)[column], nameColumn(sheet)];
  if (!field) return column === named ? "" : "The game does not use this column. It stays in your file.";
  const { meaning, min, max } = partOfCell(rule, cellText(sheet.rows[row]?.cells[named]), field) ?? {};
  const bounds = [min !== undefined && `from ${figure(min)}`, max !== undefined && `up to ${figure(max)}`];
  const parts = [meaning, bounds.filter(Boolean).join(" ")].filter(Boolean);
  return parts.length > 0 ? sentence(`${field.replaceAll("_", " ")}: ${parts.join(", ")}`) : "";
}

/** The input hides the mark on its own cell. */
function tunedHint({ rows }: Sheet, { row, column }: Place): string {
  return rows[row]?.tuned?.has(column) ? `Tuned: it was ${cellText(rows[row].cells[column]) || "empty"}. ` : "";
}

function TunedCells({ editor: { sheet, change, apply } }: { editor: SheetEditor }): JSX.Element | null {
  const count = sheet.tunedKeys.length;
  if (count === 0) return null;
  return (
    <div class="tuned-note" role="group" aria-label="Tuned cells">
      <p>{count === 1 ? "One cell has a tuned value" : `${count} cells have tuned values`}, which every view uses.</p>
      <button type="button" class="primary" onClick={() => change(withTunedKept, true)}>
        Keep in the table
      </button>
      <button type="button" onClick={() => apply(droppingTuned(sheet))}>
        Drop
      </button>
    </div>
  );
}

/** `problem` is the server's complaint about this table. */
export function TableEditor({ rule, problem }: { rule: string; problem?: Problem }): JSX.Element {
  const { game } = useWorkbench();
  const editor = useSheet(rule);
  const { sheet, change, undo } = editor;
  const files = useFileDrop(editor);
  const notesId = useId();
  // Each visit gets a new input, which takes the focus.
  const [{ visit, ...picked }, setPicked] = useState({ row: sheet.header + 1, column: 0, visit: 0 });
  const current = within(picked, sheet);
  const fault = problem && faultyPlace(problem);
  const moveTo = (place: Place): void => setPicked({ ...place, visit: visit + 1 });

  function goTo(wanted: Place): boolean {
    const next = within(wanted, sheet);
    const moves = next.row !== current.row || next.column !== current.column;
    if (moves) moveTo(next);
    return moves;
  }
  function addRow(): void {
    change((last) => withRowAfter(last, current.row));
    moveTo({ row: current.row + 1, column: Math.max(0, nameColumn(sheet)) });
  }

  const heading = headingsOf(sheet)[current.column] || `Column ${columnLetters(current.column)}`;
  const input = (
    <CellInput
      key={visit}
      label={`${label(heading)}, row ${current.row + 1}`}
      text={shownText(sheet, current)}
      isInvalid={fault?.row === current.row && fault.column === current.column}
      describedBy={notesId}
      takesFocus={visit > 0}
      onText={(text) => change((last) => withBlock(last, current, [[text]]))}
      onStep={([rows, columns]: Step) => goTo({ row: current.row + rows, column: current.column + columns })}
      onBlock={(text) => change((last) => withPasted(last, current, text), true)}
      onUndo={undo}
    />
  );
  const above = sheet.rows.slice(0, sheet.header).flatMap(({ cells }) => cells.map(cellText).filter(Boolean));
  const canRemove = current.row > sheet.header;
  return (
    <div class={files.isOver ? "drop-zone over" : "drop-zone"} {...files.handlers}>
      <Card title={label(rule)} note={<SheetFiles editor={editor} onFile={files.open} />}>
        <div class="sheet">
          <TunedCells editor={editor} />
          {above.length > 0 && <p class="muted">{above.join(" · ")}</p>}
          <Grid label={label(rule)} sheet={sheet} current={current} input={input} fault={fault} onPick={goTo} />
          <div id={notesId} class="sheet-notes">
            <div role="alert">
              <FieldError error={files.error ?? (problem && problemDetail(problem, game))} />
            </div>
            <p class="hint">
              {tunedHint(sheet, current)}
              {columnHint(sheet, lookUp(game.rules, rule), current)}
            </p>
          </div>
          <div class="actions">
            <button type="button" onClick={addRow}>
              Add a row
            </button>
            <button
              type="button"
              aria-disabled={!canRemove}
              onClick={() => canRemove && change((last) => withoutRow(last, current.row), true)}
            >
              Remove row {current.row + 1}
            </button>
            <button type="button" aria-disabled={!editor.canUndo} onClick={undo}>
              <Icon name="undo" />
              Undo
            </button>
            <p class="hint">Arrows, Tab and Enter move. Paste cells from a spreadsheet, or drop a CSV file here.</p>
          </div>
        </div>
      </Card>
    </div>
  );
}
