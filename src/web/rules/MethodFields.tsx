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

export function MethodFields(): JSX.Element {
  const { address, edit } = useWorkbench();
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
        inline
      />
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
