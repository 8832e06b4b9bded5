import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Candidate, Report, Tuning } from "../../api/types";
import { Card } from "../../components/Card";
import { figure } from "../../format";
import { differences } from "../../report/differences";
import { spoken } from "../../report/spoken";
import { Summary } from "../../report/Summary";
import { useWorkbench } from "../../state/workbench";
import { problemDetail } from "../../words";
import { CaseMatrix } from "../matchups/CaseMatrix";
import { SaveCsv } from "../tables/SaveCsv";
import { applying, changedSheets } from "./applying";
import { breaksBounds, Proposal } from "./Proposal";

const isOnTarget = ({ baseline, target_met }: Tuning): boolean =>
  target_met && baseline.target?.status === "met" && !breaksBounds(baseline);

function headline(tuning: Tuning): string {
  if (tuning.target_met) return isOnTarget(tuning) ? "Already on target" : "The target is within reach";
  return tuning.candidates[0]?.target?.status === "undecided" ? "Too close to call" : "Nothing tried meets the target";
}

/** The candidates that change something. If none meets the target, the nearest leads, though it may break a bound. */
function proposalsOf(tuning: Tuning): Candidate[] {
  const { baseline, candidates, nearest } = tuning;
  const others = candidates.filter(({ description }) => description !== nearest?.description);
  const all = isOnTarget(tuning) ? [] : [...(nearest ? [nearest] : []), ...others];
  return all.filter(
    (each) => differences(baseline, each, each.changes) !== "" || (!each.cases && differences(baseline, each) !== ""),
  );
}

/** The summary leaves out neighbours that are merely impossible. */
function Skipped({ tuning: { skipped, summary } }: { tuning: Tuning }): JSX.Element | null {
  const { game } = useWorkbench();
  const error = skipped?.examples[0]?.error;
  if (!skipped || !error || summary.includes(error.detail)) return null;
  const [{ count }, reason] = [skipped, problemDetail(error, game)];
  return (
    <p class="muted after-bars">
      {count === 1 ? "One more set of rules" : `${figure(count)} more sets of rules`} could not be measured.{" "}
      {count === 1 ? reason : `For one: ${reason}`}
    </p>
  );
}

interface CasesProps {
  baseline: Report;
  after?: Candidate;
  rank: number;
  isOutdated?: boolean;
}

function BeforeAndAfter({ baseline, after, rank, isOutdated }: CasesProps): JSX.Element | null {
  if (!baseline.cases) return null;
  return (
    <div class="tiles wide">
      <Card title="The cases now">
        <CaseMatrix label="Before" cases={baseline.cases} changes={isOutdated ? undefined : {}} />
      </Card>
      {after?.cases && (
        <Card title={`After change ${rank}`}>
          <CaseMatrix label="After" cases={after.cases} changes={isOutdated ? undefined : after.changes} />
        </Card>
      )}
    </div>
  );
}

/** While `isOutdated`, the proposals are for other rules than those in the form, and so cannot be taken up. */
export function TuneResult({ tuning, isOutdated }: { tuning: Tuning; isOutdated?: boolean }): JSX.Element {
  const { address, link, game } = useWorkbench();
  const [picked, setPicked] = useState<Candidate>();
  const { baseline, nearest } = tuning;
  const proposals = proposalsOf(tuning);
  const shown = Math.max(
    0,
    proposals.findIndex((each) => each === picked),
  );

  function draw(candidate: Candidate, index: number): JSX.Element {
    const title = differences(baseline, candidate, candidate.changes) || spoken(candidate.description, game);
    const more = [
      candidate.cases && proposals.length > 1 && (
        <button key="" type="button" aria-pressed={index === shown} onClick={() => setPicked(candidate)}>
          Show its cases
        </button>
      ),
      ...changedSheets(game, candidate).map(([rule, text]) => (
        <SaveCsv key={rule} name={`${rule}-balanced`} text={text}>
          Download the {rule.replaceAll("_", " ")} as CSV
        </SaveCsv>
      )),
    ];
    return (
      <Proposal
        key={index}
        rank={String(index + 1)}
        title={candidate === nearest ? `The nearest: ${title}` : title}
        report={candidate}
        more={more}
      >
        {isOutdated ? (
          <button type="button" disabled>
            Apply
          </button>
        ) : (
          <a
            class={index === 0 ? "button primary" : "button"}
            href={link(applying(address, game, baseline, candidate))}
            aria-label={`Apply ${title}`}
          >
            Apply
          </a>
        )}
      </Proposal>
    );
  }
  return (
    <>
      <Summary reply={tuning} headline={headline(tuning)} />
      <BeforeAndAfter baseline={baseline} after={proposals[shown]} rank={shown + 1} isOutdated={isOutdated} />
      <Card
        title={proposals.length > 0 ? "The changes, best first" : "No change to propose"}
        note={`${figure(tuning.tried)} tried`}
      >
        <ol class="candidates">
          <Proposal rank="Now" title="The rules as they are" report={baseline} />
          {proposals.map(draw)}
        </ol>
        <Skipped tuning={tuning} />
      </Card>
    </>
  );
}
