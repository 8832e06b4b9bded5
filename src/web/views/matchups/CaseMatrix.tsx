// The cases of a report. The last thing that they vary goes across, and the rest go down.
import type { JSX } from "preact";
import type { AnsweredRow, Game, Rules } from "../../api/types";
import { Icon } from "../../components/Icon";
import { label, percent, points, range } from "../../format";
import { isFair, verdictText } from "../../report/badges";
import { leadOf } from "../../report/lead";
import { reopening } from "../../report/reopen";
import { changeText } from "../../report/spoken";
import { changeEdits } from "../../state/request";
import { lookUp } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { pathLabel } from "../../words";
import { Matrix, type MatrixCell } from "./Matrix";

/** A lead of this much gets the deepest shade. */
const DEEPEST = 0.5;

export const holds = (report: AnsweredRow): boolean =>
  report.target ? report.target.status === "met" : isFair(report.verdict);

function markOf(report: AnsweredRow): MatrixCell["mark"] {
  const { target, verdict } = report;
  if (verdict.warning) return { icon: "warning", meaning: verdictText(verdict) };
  if (holds(report)) return { icon: "check", meaning: target?.outcome ? "On target" : "Fair" };
  return (target ?? verdict).status === "undecided" ? { icon: "query", meaning: "Too close to call" } : undefined;
}

/** The outcome whose chance tells the story. With more sides than two, only the edge does. */
function shownOutcome(cases: AnsweredRow[], game: Game): string | undefined {
  const hasTheseSides = ({ outcomes }: AnsweredRow): boolean =>
    Object.keys(outcomes).every((name) => name === "unfinished" || game.outcomes.includes(name));
  return (
    cases[0]?.target?.outcome ?? (game.sides.length <= 2 && cases.every(hasTheseSides) ? game.sides[0] : undefined)
  );
}

function figuresOf(report: AnsweredRow, outcome: string | undefined, sides: string[]): MatrixCell {
  const { edge, interval } = report.verdict;
  const chance = lookUp(report.outcomes, outcome);
  if (!chance) {
    const text = typeof edge === "number" ? points(edge) : "none";
    return { text, beneath: interval && range(interval, points), lean: -(edge ?? 0) / DEEPEST };
  }
  const beneath = chance.interval && range(chance.interval, percent);
  return { text: percent(chance.probability), beneath, lean: (leadOf(report, sides) ?? 0) / DEEPEST };
}

interface Props {
  label: string;
  cases: AnsweredRow[];
  /** What a case's link changes besides. Without it there are no links. */
  changes?: Rules;
}

export function CaseMatrix({ label: name, cases, changes }: Props): JSX.Element {
  const { game, link } = useWorkbench();
  const varied = [...new Set(cases.flatMap((each) => Object.keys(each.changes)))];
  const [down, across] = [varied.slice(0, -1), varied.slice(-1)];
  const nameOf = (each: AnsweredRow, paths: string[]): string =>
    paths.map((path) => changeText(path, lookUp(each.changes, path)) || "as given").join(" · ");
  const [rows = [], met = []] = [down, across].map((paths) => [...new Set(cases.map((each) => nameOf(each, paths)))]);
  // Where the same names go both ways, they keep one order.
  const order = [...new Set([...(down.length === 1 ? rows : []), ...met])];
  const columns = order.filter((column) => met.includes(column));
  const byPlace = new Map(cases.map((each) => [JSON.stringify([nameOf(each, down), nameOf(each, across)]), each]));
  const outcome = shownOutcome(cases, game);

  function cell(row: number, column: number): MatrixCell | undefined {
    const report = byPlace.get(JSON.stringify([rows[row], columns[column]]));
    if (!report) return undefined;
    const edits = { ...changeEdits(game, { ...changes, ...report.changes }), ...reopening(report), view: undefined };
    return { ...figuresOf(report, outcome, game.sides), mark: markOf(report), href: changes && link(edits) };
  }
  const marks = new Map(cases.flatMap((each) => markOf(each) ?? []).map(({ icon, meaning }) => [meaning, icon]));
  return (
    <div>
      <Matrix
        label={name}
        down={down.map(pathLabel).join(" · ") || "Case"}
        across={across.map(pathLabel).join("") || "Rules"}
        rows={rows.map((row) => row || (outcome ? label(outcome) : "Edge"))}
        columns={columns}
        cell={cell}
      />
      <ul class="key">
        <li>{outcome ? `The chance of ${outcome}` : "The edge, in points"}</li>
        {[...marks].map(([meaning, icon]) => (
          <li key={meaning}>
            <Icon name={icon} /> {meaning}
          </li>
        ))}
      </ul>
    </div>
  );
}
