import type { ComponentChildren, JSX } from "preact";
import type { Estimate, Interval, OptionImpact } from "../../api/types";
import { Badge, type BadgeLook } from "../../components/Badge";
import { range } from "../../format";
import { spoken } from "../../report/spoken";
import { useWorkbench } from "../../state/workbench";
import { intervalOf, optionWords, signOf, type Unit } from "./costs";

const VERDICTS = new Map<string | undefined, BadgeLook & { text: string }>([
  ["essential", { text: "Essential", tone: "bad" }],
  ["never_worth_taking", { text: "Never worth taking", tone: "unsure" }],
  ["only_looks_strong", { text: "Only looks strong" }],
]);

export interface Item {
  title: string;
  aside?: string | null;
  option?: OptionImpact;
  /** Stands in for the option's figures. */
  lack?: string;
  action?: ComponentChildren;
  /** Opens beneath it. */
  detail?: ComponentChildren;
}

function CostBar({ cost, unit, scale: [least, most] }: { cost: Estimate; unit: Unit; scale: Interval }): JSX.Element {
  const along = (value: number): number => (100 * (value - least)) / (most - least || 1);
  const span = (from: number, to: number): Record<string, string> => ({
    left: `${along(from)}%`,
    right: `${100 - along(to)}%`,
  });
  const [mean, [low, high]] = [cost.mean ?? 0, intervalOf(cost)];
  const hasWidth = unit.signed(low) !== unit.signed(high);
  const background = signOf(cost, unit) === 0 ? "var(--neutral)" : `var(--series-${mean > 0 ? 1 : 2})`;
  return (
    <div class="cost">
      <span class="bar-track" aria-hidden="true">
        <span class="bar-fill" style={{ ...span(Math.min(0, mean), Math.max(0, mean)), background }} />
        <span class="cost-zero" style={{ left: `${along(0)}%` }} />
        {hasWidth && <span class="bar-whisker" style={span(low, high)} />}
      </span>
      <span class="bar-figures">
        <strong>{unit.signed(mean)}</strong>
        {hasWidth && <small>{range([low, high], unit.signed)}</small>}
      </span>
    </div>
  );
}

/** Each with the cost of going without it, all on one scale. */
export function OptionList({ items, unit }: { items: Item[]; unit: Unit }): JSX.Element {
  const { game } = useWorkbench();
  const ends = items.flatMap(({ option }) => (option?.ban_cost ? intervalOf(option.ban_cost) : []));
  const scale: Interval = [Math.min(0, ...ends), Math.max(unit.leastScale, ...ends)];
  return (
    <ol class="options">
      {items.map(({ title, aside, option, lack, action, detail }) => {
        const look = VERDICTS.get(option?.verdict);
        return (
          <li key={JSON.stringify([title, aside])}>
            <div class="option">
              <div class="option-text">
                <div class="badges">
                  <h3>{title}</h3>
                  {aside && <span class="muted">{aside}</span>}
                  {look && <Badge tone={look.tone}>{look.text}</Badge>}
                </div>
                <p class="muted">
                  {option ? optionWords(option, unit) : lack} {option?.error && spoken(option.error, game)}
                </p>
              </div>
              {typeof option?.ban_cost?.mean === "number" && (
                <CostBar cost={option.ban_cost} unit={unit} scale={scale} />
              )}
              <div class="option-action">{action}</div>
            </div>
            {detail}
          </li>
        );
      })}
    </ol>
  );
}
