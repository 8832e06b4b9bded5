// Who is playing, and what for.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Field, FieldError, useFieldError } from "../components/Field";
import { type Option, Select } from "../components/inputs";
import { PLAYERS } from "../players";
import { clearing, entriesIn } from "../state/address";
import { DEFAULT_STRATEGY, strategiesOf } from "../state/request";
import { strongestPlayer, strongestSampler } from "../state/skill";
import { jsonOrText } from "../state/values";
import { useWorkbench } from "../state/workbench";
import { StrategyField } from "./StrategyField";

const SKILLS: Option[] = [
  ["beginners", "Beginners"],
  ["skilled", "Skilled players"],
];

/** The views that would learn nothing from beginners. */
const OWN_PLAYERS = new Map([
  ["cards", "This view takes the strongest player instead, since beginners cannot tell a good card from a bad one."],
]);

function SkillField(): JSX.Element {
  const { address, edit, game, request } = useWorkbench();
  const [isFinding, setFinding] = useState(false);
  const [shared, ...others] = new Set(Object.values(strategiesOf(address, game)));
  const everyone = others.length === 0 ? shared : undefined;
  const isSkilled = everyone === "best" || (everyone !== undefined && everyone === strongestSampler(game));
  const skill = isFinding || isSkilled ? "skilled" : everyone === DEFAULT_STRATEGY ? "beginners" : "";

  useEffect(() => {
    if (!isFinding || !request) return;
    const controller = new AbortController();
    void strongestPlayer(game, request, controller.signal).then((name) => {
      if (controller.signal.aborted) return;
      edit({ ...clearing(address, "strategy"), "strategy.*": name });
      setFinding(false);
    });
    return () => controller.abort();
  }, [isFinding, JSON.stringify(isFinding && request)]);

  function choose(chosen: string): void {
    setFinding(chosen === "skilled");
    if (chosen === "beginners") edit(clearing(address, "strategy"));
  }
  const options: Option[] = skill ? SKILLS : [...SKILLS, ["", "As set below"]];
  const meaning =
    (skill === "beginners" && OWN_PLAYERS.get(address.get("view") ?? "")) || PLAYERS.get(everyone ?? "")?.meaning;
  const hint = isFinding ? "Finding the strongest player…" : skill && meaning;
  return (
    <Field label="Skill" hint={hint} inline>
      {(input) => <Select {...input} options={options} value={skill} onText={choose} />}
    </Field>
  );
}

function AimField(): JSX.Element {
  const { address, edit, game, feedback } = useWorkbench();
  const aim = ["maximise", "minimise"].find((field) => address.has(field));
  const measures = new Set([...game.measures, ...(feedback.measures ?? []), ...(aim ? [address.get(aim) ?? ""] : [])]);
  const options = [...measures].flatMap((name): Option[] => [
    [`maximise ${name}`, `Most ${name.replaceAll("_", " ")}`],
    [`minimise ${name}`, `Fewest ${name.replaceAll("_", " ")}`],
  ]);
  function choose(text: string): void {
    const [field = "", ...name] = text.split(" ");
    edit({ maximise: undefined, minimise: undefined, ...(field && { [field]: name.join(" ") }) });
  }
  const [first, second] = game.sides;
  const hint = aim && second ? `Skilled play by ${first} aims for this, and ${second} works against it.` : undefined;
  return (
    <Field label="Play for" field={aim} hint={hint} inline>
      {(input) => (
        <Select
          {...input}
          options={[["", "The win"], ...options]}
          value={aim ? `${aim} ${address.get(aim)}` : ""}
          onText={choose}
        />
      )}
    </Field>
  );
}

function Bans(): JSX.Element {
  const { address, go } = useWorkbench();
  return (
    <>
      {entriesIn(address, "ban").map(([side, names]) => (
        <p key={side} class="hint">
          Never offered to {side === "*" ? "anyone" : side}: {[jsonOrText(names)].flat().join(", ")}.{" "}
          <button type="button" class="quiet" onClick={() => go({ [`ban.${side}`]: undefined })}>
            Allow again
          </button>
        </p>
      ))}
      <FieldError error={useFieldError("ban")} />
    </>
  );
}

export function PlayerFields(): JSX.Element | null {
  const { address, game, feedback } = useWorkbench();
  const error = useFieldError(/^strategy(\.\*)?$/.test(feedback.problem?.field ?? "") ? "strategy" : undefined);
  if (game.choosers.length === 0) return null;
  return (
    <section class="panel-group" aria-label="Who is playing">
      <h2>Who is playing</h2>
      {!feedback.varied?.includes("strategy") && <SkillField key={game.name} />}
      {game.choosers.map((side) => (
        <StrategyField key={side} side={side} />
      ))}
      <FieldError error={error} />
      {(game.sides.length <= 2 || address.has("maximise") || address.has("minimise")) && <AimField />}
      <Bans />
    </section>
  );
}
