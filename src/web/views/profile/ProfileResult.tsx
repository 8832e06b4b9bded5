import type { JSX } from "preact";
import type { Estimate, Profile, Skill } from "../../api/types";
import { Badge } from "../../components/Badge";
import { Bar } from "../../components/Bar";
import { Card } from "../../components/Card";
import { figure, percent, range, signedPoints } from "../../format";
import { outcomeColour } from "../../palette";
import { useWorkbench } from "../../state/workbench";

const DRAMA = [
  {
    name: "lead_changes",
    title: "Lead changes",
    meaning: "times a game, one favourite replaces another",
    format: figure,
  },
  { name: "comeback", title: "Comebacks", meaning: "of winners had once lost half of their chance", format: percent },
  {
    name: "decided_at",
    title: "Decided at",
    meaning: "of the way through, the winner’s chance is 90% for good",
    format: percent,
  },
] as const;

interface FigureProps {
  title: string;
  meaning: string;
  estimate: Estimate;
  /** Why there may be no figure. */
  lack?: string;
  format(value: number): string;
}

function Figure({
  title,
  meaning,
  estimate: { mean, interval },
  format,
  lack = "too few games end in a win",
}: FigureProps): JSX.Element {
  return (
    <div>
      <dt>{title}</dt>
      <dd>
        <strong>{mean === null ? "None" : format(mean)}</strong>
        <small>{interval && range(interval, format)}</small>
        <span>{mean === null ? lack : meaning}</span>
      </dd>
    </div>
  );
}

function gainText({ method, gain, gain_interval, top }: Skill): string {
  const interval = gain_interval ? ` (${range(gain_interval, signedPoints)})` : "";
  const how = method === "exact" ? "Exact" : "Simulated";
  return gain === null || !top ? how : `${top} gains ${signedPoints(gain)} points on random${interval} · ${how}`;
}

function Ladder({ side, skill, lineup }: { side: string; skill: Skill; lineup: Profile["strategy"] }): JSX.Element {
  const rivals = Object.entries(lineup).flatMap(([rival, strategy]) =>
    rival === side ? [] : `${rival} plays ${strategy}`,
  );
  const colour = outcomeColour(side, useWorkbench().game.outcomes);
  return (
    <Card title={`Skill ladder of ${side}`} note={gainText(skill)}>
      <ul class="bars">
        {skill.ladder.map((rung) => (
          <Bar key={rung.strategy} name={rung.strategy} chance={rung} colour={colour} />
        ))}
      </ul>
      {rivals.length > 0 && <p class="muted after-bars">Its chance to win while {rivals.join(" and ")}.</p>}
      {skill.error && <p class="muted after-bars">A strategy is missing from this ladder. {skill.error.detail}</p>}
    </Card>
  );
}

export function ProfileResult({ profile }: { profile: Profile }): JSX.Element {
  const { summary, skill, drama, warning } = profile;
  const [finding = "", ...rest] = summary.split(/(?<=\.) /);
  const hasRivals = useWorkbench().game.sides.length !== 1;
  const chances = `${drama.chances} chances${drama.chances_assume ? `, with ${drama.chances_assume} play for mcts,` : ""}`;
  const decisions = { mean: profile.decisions, interval: profile.decisions_interval };
  return (
    <>
      <section class="card hero wordy" aria-label="Summary">
        <div class="hero-text">
          {warning && (
            <div class="badges">
              <Badge tone="bad" icon="warning">
                Forced win for {warning.forced_win}
              </Badge>
            </div>
          )}
          <h2>{finding.replace(/\.$/, "")}</h2>
          <p role="status">{rest.join(" ")}</p>
        </div>
      </section>
      {Object.entries(skill).map(([side, ofSide]) => (
        <Ladder key={side} side={side} skill={ofSide} lineup={profile.strategy} />
      ))}
      <Card title="Decisions and drama" note={`from ${chances} through ${figure(drama.games)} games`}>
        <dl class="figures">
          <Figure
            title="Decisions"
            meaning="choices a game have more than one option"
            estimate={decisions}
            lack="too few games end"
            format={figure}
          />
          {DRAMA.filter(({ name }) => hasRivals || name !== "lead_changes").map(({ name, ...shown }) => (
            <Figure key={name} estimate={drama[name]} {...shown} />
          ))}
        </dl>
      </Card>
    </>
  );
}
