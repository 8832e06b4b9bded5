// What the tuning aims at: a target, and bounds on the length of a game.
import type { JSX } from "preact";
import type { Game, Request } from "../../api/types";
import { Field } from "../../components/Field";
import { AddressNumber, type Option, Select } from "../../components/inputs";
import type { Address } from "../../state/address";
import { optionalNumber } from "../../state/values";
import { useWorkbench } from "../../state/workbench";

const DEFAULT_CHANCE = 0.6;

/** Fairness needs two sides, so a game with one aims at that side's chance. */
const targetOutcome = (address: Address, game: Game): string | undefined =>
  address.get("target.outcome") ?? (game.sides.length === 1 ? game.sides[0] : undefined);

export function goalFields(address: Address, game: Game): Request {
  const number = (key: string): unknown => optionalNumber(address.get(key));
  const outcome = targetOutcome(address, game);
  const bounds = ["turns.mean", "turns.p90"]
    .map((column) => [column, { min: number(`require.${column}.min`), max: number(`require.${column}.max`) }] as const)
    .filter(([, { min, max }]) => (min ?? max) !== undefined);
  return {
    target: outcome === undefined ? "fair" : { outcome, probability: number("target.probability") ?? DEFAULT_CHANCE },
    require: bounds.length > 0 ? Object.fromEntries(bounds) : undefined,
  };
}

function Bound({ column, end, label }: { column: string; end: "min" | "max"; label: string }): JSX.Element {
  const { address, feedback } = useWorkbench();
  const name = `require.${column}.${end}`;
  const blamesBoth = feedback.problem?.field === `require.${column}` && address.has(name);
  return <AddressNumber name={name} field={blamesBoth ? `require.${column}` : name} label={label} placeholder="any" />;
}

export function Goal(): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const outcome = targetOutcome(address, game);
  const chances = game.outcomes.map((name): Option => [name, `A chance for ${name}`]);
  const options: Option[] = game.sides.length === 1 ? chances : [["", "A fair game"], ...chances];
  const choose = (text: string): void => edit({ "target.outcome": text || undefined });
  return (
    <>
      <div class="field-row" role="group" aria-label="Target">
        <Field label="Aim for" field="target.outcome">
          {(input) => <Select {...input} options={options} value={outcome ?? ""} onText={choose} />}
        </Field>
        {outcome !== undefined && (
          <AddressNumber
            name="target.probability"
            field="target.probability"
            label="Chance, 0 to 1"
            placeholder={String(DEFAULT_CHANCE)}
          />
        )}
      </div>
      <div class="field-row" role="group" aria-label="Length of a game">
        <Bound column="turns.mean" end="min" label="Mean turns from" />
        <Bound column="turns.mean" end="max" label="Mean turns up to" />
        <Bound column="turns.p90" end="max" label="9 in 10 end by turn" />
      </div>
    </>
  );
}
