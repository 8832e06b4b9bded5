import type { JSX } from "preact";
import { type Option, Select } from "../../components/inputs";
import { ProblemNotice } from "../../components/Notice";
import { StudyResult, ViewHead } from "../../components/View";
import { label } from "../../format";
import { VerdictCard } from "../../report/VerdictCard";
import { useReport } from "../../state/useReport";
import { useWorkbench } from "../../state/workbench";
import { MissingRows } from "./MissingRows";
import { sheetRules } from "./sheet";
import { TableEditor } from "./TableEditor";

const LEAD = "Your cards and factions, as a spreadsheet. Edits are saved in My games.";

const EXAMPLE = 'rules = { cards = { { name = "smithy", cost = 4 }, { name = "witch", cost = 5 } } }';

function NoTables(): JSX.Element {
  return (
    <div class="empty stack">
      <p>This game has no table of cards or factions. A script gets one from a rule that lists them:</p>
      <code>{EXAMPLE}</code>
    </div>
  );
}

function Tables({ rules }: { rules: [string, ...string[]] }): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const study = useReport();
  const rule = rules.find((name) => name === address.get("table")) ?? rules[0];
  const problem = study.problem?.field === `tables.${rule}` ? study.problem : undefined;
  const options = rules.map((name): Option => [name, label(name)]);
  return (
    <>
      <ViewHead title="Tables" lead={LEAD} study={study}>
        {rules.length > 1 && (
          <label class="inline-label">
            Table
            <Select options={options} value={rule} onText={(table) => edit({ table })} />
          </label>
        )}
      </ViewHead>
      <TableEditor key={rule} rule={rule} problem={study.pending ? undefined : problem} />
      {!problem && study.problem && <MissingRows table={rule} />}
      {!problem && (
        <StudyResult study={study}>{(report) => <VerdictCard report={report} sides={game.sides} />}</StudyResult>
      )}
    </>
  );
}

export function TablesView(): JSX.Element {
  const { game, request, gameProblem } = useWorkbench();
  const [first, ...others] = sheetRules(game);
  if (first !== undefined) return <Tables rules={[first, ...others]} />;
  return (
    <>
      <ViewHead title="Tables" lead={LEAD} />
      {gameProblem ? <ProblemNotice problem={gameProblem} /> : request && <NoTables />}
    </>
  );
}
