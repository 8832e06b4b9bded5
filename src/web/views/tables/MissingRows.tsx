import type { JSX } from "preact";
import { Notice } from "../../components/Notice";
import { label } from "../../format";
import { valueText } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { tablePickedFrom } from "../matchups/cases";
import { givenValue } from "./sheet";
import { rowNames } from "./values";

/** New factions leave the rules that pick a faction with an old name, which would show only as a fault of the script. */
export function MissingRows({ table }: { table: string }): JSX.Element | null {
  const { address, game, go } = useWorkbench();
  const rows = rowNames(address, game, table);
  const picks = Object.keys(game.rules)
    .filter((rule) => tablePickedFrom(game, rule) === table)
    .map((rule) => ({ rule, row: valueText(givenValue(address, game, rule)) }));
  const missing = picks.filter(({ row }) => !rows.includes(row));
  if (missing.length === 0 || rows.length === 0) return null;
  const free = rows.filter((name) => !picks.some(({ row }) => row === name));
  const edits = Object.fromEntries(missing.map(({ rule }, index) => [`rules.${rule}`, free[index] ?? rows[0]]));
  const mend = (
    <button type="button" onClick={() => go(edits)}>
      Use {Object.values(edits).join(" and ")}
    </button>
  );
  return (
    <Notice title="The rules name a row that this table lacks" actions={mend}>
      <p>{missing.map(({ rule, row }) => `${label(rule)} is “${row}”.`).join(" ")}</p>
    </Notice>
  );
}
