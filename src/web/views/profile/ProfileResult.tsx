import type { JSX } from "preact";
import type { Mean, Profile, Skill } from "../../api/types";
import { Bar } from "../../components/Bar";
import { Card } from "../../components/Card";
import { figure, percent, range, signedPoints } from "../../format";
import { outcomeColour } from "../../palette";
import { useWorkbench } from "../../state/workbench";

const DRAMA = [
  {
    name: "lead_changes",
    title: "Lead changes",
    meaning: "times a game that one favourite replaces another",
    format: figure,
  },
  { name: "comeback", title: "Comebacks", meaning: "of winners had once lost half of their chance", format: percent },
  {
    name: "decided_at",
    title: "Decided at",
    meaning: "of the way in, the winner's chance is 90% for good",
    format: percent,
  },
] as const;

interface FigureProps {
  title: string;
  meaning: string;
  value: Mean | null | undefined;
  format(value: number): string;
}

function Figure({ title, meaning, value, format }: FigureProps): JSX.Element {
  return (
    <div>
      <dt>{title}</dt>
      <dd>
        <strong>{typeof value?.mean === "number" ? format(value.mean) : "None"}</strong>
        <span>{meaning}</span>
        {value?.interval && <small>{range(value.interval, format)}</small>}
      </dd>
    </div>
  );
}

function Ladder({ side, skill: { ladder, gain } }: { side: string; skill: Skill }): JSX.Element {
  const colour = outcomeColour(side, useWorkbench().game.outcomes);
  return (
    <Card
      title={`Skill ladder of ${side}`}
      note={typeof gain === "number" && `${signedPoints(gain)} points over random play`}
    >
      <ul class="bars">
        {ladder.map((rung) => (
          <Bar key={rung.strategy} name={rung.strategy} chance={rung} colour={colour} />
        ))}
      </ul>
    </Card>
  );
}

export function ProfileResult({ profile: { summary, decisions, skill, drama } }: { profile: Profile }): JSX.Element {
  const choices = typeof decisions === "number" ? { mean: decisions } : decisions;
  return (
    <>
      <section class="card hero" aria-label="Summary">
        <p class="statement" role="status">
          {summary}
        </p>
      </section>
      <Card title="Decisions and drama" note={drama?.chances && `from ${drama.chances} chances after every turn`}>
        <dl class="figures">
          <Figure
            title="Decisions"
            meaning="choices a game with more than one option"
            value={choices}
            format={figure}
          />
          {DRAMA.map(({ name, ...shown }) => (
            <Figure key={name} value={drama?.[name]} {...shown} />
          ))}
        </dl>
      </Card>
      {Object.entries(skill).map(([side, ofSide]) => (
        <Ladder key={side} side={side} skill={ofSide} />
      ))}
    </>
  );
}
