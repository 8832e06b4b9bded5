import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { dateAndTime, figure } from "../../format";
import { contentOf, type Entries } from "../../state/address";
import { KEPT_VERSIONS, type Version, versionsOf } from "../../state/myGames";
import { useWorkbench } from "../../state/workbench";

const linesOf = (content: Entries): string[] => Object.values(content).flatMap((text) => text.split(/\r?\n/));

/** The first line that it has and the present one lacks, which tells versions apart better than their times do. */
function distinction(version: Version, present: Entries): string {
  const kept = new Set(linesOf(present));
  const lines = linesOf(version.content);
  const own = lines.find((line) => line.trim() && !kept.has(line));
  return own?.trim().slice(0, 80) ?? `${figure(lines.length)} lines`;
}

/** Restoring keeps the present version too, so it can be taken back. */
export function Versions(): JSX.Element | null {
  const { address, mine, save } = useWorkbench();
  const [isOpen, setOpen] = useState(false);
  if (!mine) return null;
  const versions = isOpen ? versionsOf(mine.id) : [];
  function restore({ content }: Version): void {
    const dropped = Object.keys(contentOf(address)).map((key) => [key, undefined]);
    save({ ...Object.fromEntries(dropped), ...content }, true);
  }
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Earlier versions</summary>
      <ul class="versions">
        {versions.map((version) => (
          <li key={version.edited}>
            <span>{dateAndTime(version.edited)}</span>
            <code>{distinction(version, mine.content)}</code>
            <button type="button" onClick={() => restore(version)}>
              Restore
            </button>
          </li>
        ))}
      </ul>
      <p class="hint">
        A version is kept every two minutes while you edit, and before any large change. The last {KEPT_VERSIONS} stay.
      </p>
    </details>
  );
}
