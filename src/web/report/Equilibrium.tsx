// Best play in a game with secrets: what it is worth, and how it chooses.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Equilibrium, Json, Report, Situation } from "../api/types";
import { Card } from "../components/Card";
import { type Fact, Facts } from "../components/Facts";
import { type Option, Select } from "../components/inputs";
import { Scroller } from "../components/Scroller";
import { figure, label, percent, signedPoints } from "../format";
import { valueText } from "../state/values";
import { fineFigure } from "./aim";
import { isRecord, leavesOf } from "./paths";

const PAGE = 40;

/** Below this, a choice is the solver's rounding and no part of the strategy. */
const NEGLIGIBLE = 0.0005;

export function EquilibriumValue({ equilibrium, sides }: { equilibrium: Equilibrium; sides: string[] }): JSX.Element {
  const { value, of, precision_met, situations, may_differ } = equilibrium;
  const isEdge = of === "edge";
  const [low, high] = value.map(isEdge ? signedPoints : fineFigure);
  const facts: Fact[] = [
    [
      isEdge ? `Lead of ${sides[0]}, in points` : `Mean ${of.replaceAll("_", " ")}`,
      low === high ? `${low}` : `${low} to ${high}`,
    ],
    ["Situations to choose in", figure(situations)],
  ];
  const loose = may_differ.map((name) => (name === "outcomes" ? "who wins" : name.replaceAll("_", " ")));
  return (
    <Card title="What best play is worth" note="proven against any opponent">
      <Facts facts={facts} />
      {!precision_met && <p class="muted">The solver stopped before it could narrow this further.</p>}
      {loose.length > 0 && <p class="muted">Other ways to play just as well may differ in: {loose.join(", ")}.</p>}
    </Card>
  );
}

function described(value: Json): string {
  const parts = leavesOf(value, "").map(([path, leaf]) => `${path.replace(/[._]/g, " ")} ${valueText(leaf) || "none"}`);
  return parts.map((part) => part.trim()).join(", ");
}

const optionName = (option: Json): string =>
  isRecord(option) && typeof option.name === "string" ? option.name : described(option);

function SituationRow({
  situation: { side, view, tag, history, options, reach },
}: {
  situation: Situation;
}): JSX.Element {
  const played = options
    .filter(({ probability }) => probability >= NEGLIGIBLE)
    .sort((a, b) => b.probability - a.probability);
  return (
    <tr>
      <th scope="row">{label(side)}</th>
      <td class="prose">
        {described(view) || "nothing"}
        {tag !== null && <small>asked: {described(tag)}</small>}
        {history !== undefined && <small>before: {[history].flat().map(described).join("; ") || "nothing"}</small>}
      </td>
      <td class="prose">
        {played.map(({ option, probability }, index) => (
          <div key={index}>
            <strong>{optionName(option)}</strong> {played.length === 1 ? "always" : percent(probability)}
          </div>
        ))}
      </td>
      <td class="numeric">{reach > 1 + 1e-9 ? `${figure(reach)} times` : percent(reach)}</td>
    </tr>
  );
}

export function Policy({ report: { policy = [], policy_left_out = 0 } }: { report: Report }): JSX.Element {
  const [side, setSide] = useState("");
  const [count, setCount] = useState(PAGE);
  const sides = [...new Set(policy.map((situation) => situation.side))];
  // Play in a situation that never comes up is arbitrary.
  const listed = policy.filter((each) => each.reach > 0 && (each.side === side || !sides.includes(side)));
  const options = [["", "Every side"] as Option, ...sides.map((name): Option => [name, label(name)])];
  const chooser = sides.length > 1 && (
    <label class="inline-label">
      Show
      <Select options={options} value={sides.includes(side) ? side : ""} onText={setSide} />
    </label>
  );
  return (
    <Card title="How best play chooses" note={chooser}>
      <Scroller label="Choices, the likeliest situation first">
        <table class="rows">
          <thead>
            <tr>
              <th scope="col">Side</th>
              <th scope="col">Sees</th>
              <th scope="col">Chooses</th>
              <th scope="col" class="numeric">
                Comes up
              </th>
            </tr>
          </thead>
          <tbody>
            {listed.slice(0, count).map((situation, index) => (
              <SituationRow key={index} situation={situation} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {listed.length > count && (
        <button type="button" class="after-bars" onClick={() => setCount(4 * count)}>
          Show more of the {figure(listed.length)} situations
        </button>
      )}
      {policy_left_out > 0 && policy.at(-1)?.reach !== 0 && (
        <p class="muted after-bars">{figure(policy_left_out)} rarer situations are left out.</p>
      )}
    </Card>
  );
}
