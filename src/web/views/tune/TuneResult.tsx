import type { ComponentChildren, JSX } from "preact";
import type { Report, Tuning } from "../../api/types";
import { Badge, type BadgeLook } from "../../components/Badge";
import { Card } from "../../components/Card";
import { figure } from "../../format";
import { methodText, VerdictBadge } from "../../report/badges";
import { differences } from "../../report/differences";
import { baseRequest, changeEdits, reportFields } from "../../state/request";
import { useWorkbench } from "../../state/workbench";
import { pinning } from "../explore/pin";
import { Shares } from "./Shares";

const TARGET_LOOKS: Record<NonNullable<Report["target"]>["status"], BadgeLook & { text: string }> = {
  met: { text: "On target", tone: "good", icon: "check" },
  missed: { text: "Off target", icon: "cross" },
  undecided: { text: "Near the target", tone: "unsure", icon: "query" },
};

const breaksBounds = ({ checks = [] }: Report): boolean => checks.some(({ status }) => status === "missed");

function headline({ baseline, target_met, candidates }: Tuning): string {
  if (target_met)
    return baseline.target?.status === "met" && !breaksBounds(baseline)
      ? "Already on target"
      : "The target is within reach";
  return candidates[0]?.target?.status === "undecided" ? "Too close to call" : "Nothing nearby meets the target";
}

/** The summary leaves out neighbours that are merely impossible. */
function Skipped({ tuning: { skipped, summary } }: { tuning: Tuning }): JSX.Element | null {
  const reason = skipped?.examples[0]?.error?.detail;
  if (!skipped || !reason || summary.includes(reason)) return null;
  const { count } = skipped;
  return (
    <p class="muted after-bars">
      {count === 1 ? "One more set of rules" : `${figure(count)} more sets of rules`} could not be measured.{" "}
      {count === 1 ? reason : `For one: ${reason}`}
    </p>
  );
}

interface EntryProps {
  rank: string;
  title: string;
  report: Report;
  children?: ComponentChildren;
}

function Entry({ rank, title, report, children }: EntryProps): JSX.Element {
  const look = report.target && TARGET_LOOKS[report.target.status];
  const turns = report.measures?.turns?.mean;
  return (
    <li class="candidate">
      <span class="rank">{rank}</span>
      <div class="candidate-text">
        <h3>{title}</h3>
        <div class="badges">
          {look && (
            <Badge tone={look.tone} icon={look.icon}>
              {look.text}
            </Badge>
          )}
          {breaksBounds(report) && <Badge icon="cross">Outside the bounds</Badge>}
          {report.verdict.warning && <VerdictBadge verdict={report.verdict} />}
          <span class="muted">
            {[turns && `${figure(turns)} turns on average`, methodText(report)].filter(Boolean).join(" · ")}
          </span>
        </div>
      </div>
      <Shares report={report} />
      <div class="candidate-action">{children}</div>
    </li>
  );
}

export function TuneResult({ tuning }: { tuning: Tuning }): JSX.Element {
  const { address, link, game } = useWorkbench();
  const source = address.has("script") ? { script: address.get("script") } : { game: game.name };
  // Applying a change opens it beside the rules as they were.
  const before = pinning({ ...baseRequest(address, game, source), ...reportFields(address) });
  const changed = tuning.candidates.filter((candidate) => differences(tuning.baseline, candidate) !== "");
  return (
    <>
      <section class="card hero" aria-label="Summary">
        <div class="hero-text">
          <h2>{headline(tuning)}</h2>
          <p role="status">{tuning.summary}</p>
        </div>
      </section>
      <Card title="The changes, best first" note={`${figure(tuning.tried)} tried`}>
        <ol class="candidates">
          <Entry rank="Now" title="The rules as they are" report={tuning.baseline} />
          {changed.map((candidate, index) => {
            const title =
              differences(tuning.baseline, candidate, Object.keys(candidate.changes)) || candidate.description;
            const href = link({ ...changeEdits(game, candidate.changes), ...before, view: undefined });
            return (
              <Entry key={title} rank={String(index + 1)} title={title} report={candidate}>
                <a class={index === 0 ? "button primary" : "button"} href={href} aria-label={`Apply ${title}`}>
                  Apply
                </a>
              </Entry>
            );
          })}
        </ol>
        <Skipped tuning={tuning} />
      </Card>
    </>
  );
}
