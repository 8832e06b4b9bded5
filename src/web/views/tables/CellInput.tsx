// The one input of a grid, which stands in its current cell.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export type Step = [rows: number, columns: number];

interface Props {
  label: string;
  text: string;
  isInvalid: boolean;
  describedBy: string;
  /** Whether to take the focus on arriving in a cell, which it must not do as the page opens. */
  takesFocus: boolean;
  onText(text: string): void;
  /** False where there is no cell that way. */
  onStep(step: Step): boolean;
  onBlock(text: string): void;
  onUndo(): void;
}

const PAGE = 10;

const VERTICAL = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
  ["PageUp", -PAGE],
  ["PageDown", PAGE],
]);

/** Left and right belong to the caret while it is within the text. */
function stepOf({ key, shiftKey }: KeyboardEvent, input: HTMLTextAreaElement): Step | undefined {
  const back = shiftKey ? -1 : 1;
  if (key === "Enter") return [back, 0];
  if (key === "Tab") return [0, back];
  if (shiftKey) return undefined;
  if (key === "ArrowLeft" && input.selectionStart === 0) return [0, -1];
  if (key === "ArrowRight" && input.selectionEnd === input.value.length) return [0, 1];
  const rows = VERTICAL.get(key);
  return rows === undefined ? undefined : [rows, 0];
}

/** A text area, since an input would drop the line breaks of a cell that has some. */
export function CellInput({ label, text, isInvalid, describedBy, takesFocus, ...on }: Props): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const isDirty = useRef(false);

  function show(): void {
    if (!area.current) return;
    isDirty.current = false;
    area.current.value = text;
    if (area.current === document.activeElement) area.current.select();
  }
  useLayoutEffect(() => void (takesFocus && area.current?.focus()), []);
  useLayoutEffect(show, [text]);

  function commit(): void {
    if (!isDirty.current || !area.current) return;
    isDirty.current = false;
    on.onText(area.current.value.trim());
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || !area.current) return;
    if (event.key === "Escape") return show();
    if (event.key === "F2") return area.current.setSelectionRange(area.current.value.length, area.current.value.length);
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isDirty.current) {
      event.preventDefault();
      return on.onUndo();
    }
    const step = event.ctrlKey || event.metaKey || event.altKey ? undefined : stepOf(event, area.current);
    if (!step) return;
    commit();
    // Tab leaves the grid at either end of a row.
    if (on.onStep(step) || event.key !== "Tab") event.preventDefault();
  }

  function onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\r\n]/.test(pasted)) return;
    event.preventDefault();
    show();
    on.onBlock(pasted);
  }

  return (
    <textarea
      ref={area}
      rows={1}
      wrap="off"
      autocapitalize="off"
      spellcheck={false}
      aria-label={label}
      aria-invalid={isInvalid}
      aria-describedby={describedBy}
      onFocus={(event) => event.currentTarget.select()}
      onInput={() => (isDirty.current = true)}
      onBlur={commit}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
    />
  );
}
