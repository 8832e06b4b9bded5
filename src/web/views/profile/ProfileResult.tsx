import type { JSX } from "preact";
import type { Estimate, Profile, Skill } from "../../api/types";
import { Badge } from "../../components/Badge";
import { Bar } from "../../components/Bar";
import { Card } from "../../components/Card";
import { figure, percent, range, signedPoints } from "../../format";
import { outcomeColour } from "../../palette";
import { fineFigure } from "../../report/aim";
import { FigureCell } from "../../report/Groups";
import { LearningCurve } from "../../report/LearningCurve";
import { Summary } from "../../report/Summary";
import { useWorkbench } from "../../state/workbench";
import { problemDetail, strategyLabel, strategyWords } from "../../words";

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

function gainText({ method, measure, gain, gain_interval, gain_is_lower_bound, top }: Skill): string {
  const format = measure ? fineFigure : signedPoints;
  const interval = gain_interval ? ` (${range(gain_interval, format)})` : "";
  const how = method === "exact" ? "Exact" : "Simulated";
  if (gain === null || !top) return how;
  const amount = `${format(gain)} ${measure?.replaceAll("_", " ") ?? "points"}`;
  const bound = gain_is_lower_bound ? "; perfect play may gain more" : "";
  return `${strategyLabel(top)} gains ${amount} on random play${interval}${bound} · ${how}`;
}

function MeanLadder({ ladder, measure }: { ladder: Skill["ladder"]; measure: string }): JSX.Element {
  return (
    <table class="rows">
      <thead>
        <tr>
          <th scope="col">Player</th>
          <th scope="col" class="numeric">
            Mean {measure.replaceAll("_", " ")}
          </th>
          <th scope="col" class="numeric">
            Wins
          </th>
        </tr>
      </thead>
      <tbody>
        {ladder.map(({ strategy, mean, mean_interval, probability, interval }) => (
          <tr key={strategy}>
            <th scope="row" class="prose">
              {strategyLabel(strategy)}
            </th>
            <FigureCell value={mean} interval={mean_interval} format={fineFigure} />
            <FigureCell value={probability} interval={interval} format={percent} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Ladder({ side, skill, profile }: { side: string; skill: Skill; profile: Profile }): JSX.Element {
  const { game } = useWorkbench();
  const rivals = Object.entries(profile.strategy).flatMap(([rival, strategy]) =>
    rival === side ? [] : `${strategyWords(strategy)} by ${rival}`,
  );
  const wantsMore = (side === game.sides[0]) === (profile.minimise === undefined);
  const colour = outcomeColour(side, game.outcomes);
  return (
    <Card title={`Skill ladder of ${side}`} note={gainText(skill)}>
      {skill.measure ? (
        <MeanLadder ladder={skill.ladder} measure={skill.measure} />
      ) : (
        <ul class="bars">
          {skill.ladder.map((rung) => (
            <Bar key={rung.strategy} name={strategyLabel(rung.strategy)} chance={rung} colour={colour} />
          ))}
        </ul>
      )}
      {rivals.length > 0 && (
        <p class="muted after-bars">
          {skill.measure ? `It plays for a ${wantsMore ? "high" : "low"} mean, against` : "Its chance to win against"}{" "}
          {rivals.join(" and ")}.
        </p>
      )}
      {skill.error && (
        <p class="muted after-bars">A strategy is missing from this ladder. {problemDetail(skill.error, game)}</p>
      )}
    </Card>
  );
}

export function ProfileResult({ profile }: { profile: Profile }): JSX.Element {
  const { skill, drama, warning, learning } = profile;
  const badge = warning && (
    <Badge tone="bad" icon="warning">
      Forced win for {warning.forced_win}
    </Badge>
  );
  const hasRivals = useWorkbench().game.sides.length !== 1;
  const chances = `${drama.chances} chances${drama.chances_assume ? `, with ${drama.chances_assume} play in place of search,` : ""}`;
  const decisions = { mean: profile.decisions, interval: profile.decisions_interval };
  return (
    <>
      <Summary reply={profile} badges={badge} />
      {Object.entries(skill).map(([side, ofSide]) => (
        <Ladder key={side} side={side} skill={ofSide} profile={profile} />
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
      {learning && <LearningCurve learning={learning} />}
    </>
  );
}
