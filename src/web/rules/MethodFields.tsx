import type { JSX } from "preact";
import { Field } from "../components/Field";
import { AddressNumber, type Option, Select } from "../components/inputs";
import { DEFAULT_SEED, defaultGames } from "../state/request";
import { useWorkbench } from "../state/workbench";

const METHODS: Option[] = [
  ["", "Exact if cheap"],
  ["exact", "Always exact"],
  ["simulation", "Always simulate"],
];

/** These are on show only where a job or a proposal has brought them along. */
const CARRIED: Option[] = [
  ["precision", "Precision"],
  ["confidence", "Confidence"],
];

export function MethodFields(): JSX.Element {
  const { address, edit, feedback } = useWorkbench();
  const isExact =
    address.get("method") === "exact" || (feedback.method !== undefined && feedback.method !== "simulation");
  const choose = (method: string): void => edit({ method: method || undefined });
  return (
    <section class="panel-group" aria-label="Working out">
      <h2>Working out</h2>
      <Field label="Method" field="method" inline>
        {(input) => <Select {...input} options={METHODS} value={address.get("method") ?? ""} onText={choose} />}
      </Field>
      <AddressNumber
        name="games"
        field="games"
        label="Games to simulate"
        placeholder={String(defaultGames(address) ?? "auto")}
        hint={
          isExact && address.has("games")
            ? "Not used: this answer is worked out without playing. Choose “Always simulate” to play them."
            : undefined
        }
        inline
      />
      {CARRIED.filter(([name]) => address.has(name)).map(([name, label]) => (
        <AddressNumber key={name} name={name} field={name} label={label} inline />
      ))}
      <AddressNumber name="max_turns" field="max_turns" label="Cap on turns" placeholder="auto" inline />
      <AddressNumber name="seed" field="seed" label="Seed" placeholder={String(DEFAULT_SEED)} inline />
      <AddressNumber
        name="tolerance"
        field="tolerance"
        label="Tolerance"
        placeholder="auto"
        hint="The largest edge that counts as fair: 0.02 is 2 points."
        inline
      />
    </section>
  );
}
