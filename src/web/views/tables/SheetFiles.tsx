// A sheet's ways in and out as a file.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { OpenButton, readText } from "../../components/files";
import { useWorkbench } from "../../state/workbench";
import { droppingTuned, withTunedKept } from "./edits";
import { SaveCsv } from "./SaveCsv";
import { readSheet, sheetText } from "./sheet";
import type { SheetEditor } from "./useSheet";

const LARGEST_FILE = 1024 * 1024;

interface FileDrop {
  open(file: File): void;
  error?: string;
  isOver: boolean;
  handlers: Record<"onDragOver" | "onDragLeave" | "onDrop", (event: DragEvent) => void>;
}

export function useFileDrop({ sheet, change }: SheetEditor): FileDrop {
  const [refusal, setRefusal] = useState<{ error: string; during: unknown }>();
  const [isOver, setOver] = useState(false);

  async function load(file: File): Promise<void> {
    const refuse = (why: string): void => setRefusal({ error: `${file.name} ${why}`, during: sheet });
    if (file.size > LARGEST_FILE) return refuse("is too large: a table may have up to 1 MiB.");
    const text = await readText(file).catch(() => undefined);
    if (text === undefined) return refuse("is not CSV text. In your spreadsheet, save or download the sheet as CSV.");
    if (!text.trim()) return refuse("is empty.");
    // It is saved as UTF-8, and Excel knows that only by the mark. So a file that had one, or another encoding, gets one.
    const mark = new Blob([text]).size === file.size ? "" : "\uFEFF";
    setRefusal(undefined);
    change(({ rule, model, tunedKeys }) => ({ ...readSheet(rule, model, mark + text), tunedKeys }), true);
  }

  function hover(event: DragEvent, over: boolean): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(over);
  }
  function onDrop(event: DragEvent): void {
    hover(event, false);
    const file = event.dataTransfer?.files[0];
    if (file) void load(file);
  }
  return {
    open: (file) => void load(file),
    error: refusal?.during === sheet ? refusal.error : undefined,
    isOver,
    handlers: { onDragOver: (event) => hover(event, true), onDragLeave: (event) => hover(event, false), onDrop },
  };
}

export function SheetFiles({ editor, onFile }: { editor: SheetEditor; onFile(file: File): void }): JSX.Element {
  const { sheet, apply } = editor;
  const key = `tables.${sheet.rule}`;
  return (
    <div class="actions sheet-files">
      {useWorkbench().address.has(key) && (
        <button type="button" class="quiet" onClick={() => apply({ ...droppingTuned(sheet), [key]: undefined }, true)}>
          Use the script’s table
        </button>
      )}
      <OpenButton accept=".csv,.tsv,.txt" onFile={onFile}>
        Open a CSV
      </OpenButton>
      <SaveCsv name={sheet.rule} text={() => sheetText(withTunedKept(sheet))} />
    </div>
  );
}
