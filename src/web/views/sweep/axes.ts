// What a sweep can vary, and over which values. An axis keeps its settings in the address under "x" or "y".
import type { Game, Request, Rule } from "../../api/types";
import { isSampler } from "../../players";
import type { Address } from "../../state/address";
import { typedRules, usualNumber } from "../../state/request";
import { isNumeric, lookUp, optionalNumber } from "../../state/values";
import { numbersIn, ruleAt, tableRules } from "../tables/values";

export type AxisKey = "x" | "y";

export interface Range {
  from: number;
  to: number;
  step: number;
}

const STRATEGY = "strategy";

const USUAL_STEPS = 12;

/** The numbers come first, since they make the more telling charts. */
export function variableNames(address: Address, game: Game): string[] {
  const rules = Object.entries(game.rules);
  const numbers = rules.filter(([, rule]) => isNumeric(rule));
  const choices = rules.filter(([, rule]) => rule.values || rule.type === "boolean");
  const paths = tableRules(game).flatMap((rule) => numbersIn(address, game, rule).map(({ path }) => path));
  return [...[...numbers, ...choices].map(([name]) => name), ...paths, ...(game.choosers.length > 0 ? [STRATEGY] : [])];
}

/** A rule, or a number inside a table. */
export const variableRule = (address: Address, game: Game, name: string): Rule | undefined =>
  lookUp(game.rules, name) ?? ruleAt(address, game, name);

/** Its value in the user's own game: as typed, or else as the script or the preset has it. */
export function presentNumber(address: Address, game: Game, name: string): number {
  const [own] = [
    lookUp(game.rules, name) ? lookUp(typedRules(address, game), name) : ruleAt(address, game, name)?.default,
  ].flat();
  return typeof own === "number" ? own : usualNumber(address, game, name);
}

export function axisName(address: Address, game: Game, axis: AxisKey): string | undefined {
  return address.get(axis) ?? (axis === "x" ? variableNames(address, game)[0] : undefined);
}

/** The least of 1, 2, 5, 10, 20 and so on, scaled either way, that is at least `size`. */
export function roundStep(size: number): number {
  const unit = 10 ** Math.floor(Math.log10(size));
  return unit * ([1, 2, 5].find((factor) => factor * unit >= size) ?? 10);
}

/** A range through the present value, or undefined for a rule that is not a number. */
export function usualRange(address: Address, game: Game, name: string): Range | undefined {
  const rule = variableRule(address, game, name);
  if (!rule || !isNumeric(rule)) return undefined;
  const centre = presentNumber(address, game, name);
  const reach = rule.type === "integer" ? Math.max(4, Math.abs(centre) / 2) : Math.abs(centre) / 2 || 1;
  const step = Math.max(roundStep((2 * reach) / USUAL_STEPS), rule.type === "integer" ? 1 : 0);
  const tidy = (value: number): number => Number(value.toPrecision(12));
  const stepsWithin = (room: number): number => Math.floor(tidy(Math.min(reach, room) / step));
  const floor = rule.min ?? (centre >= 0 ? 0 : -Infinity);
  return {
    from: tidy(centre - step * stepsWithin(centre - floor)),
    to: tidy(centre + step * stepsWithin((rule.max ?? Infinity) - centre)),
    step: tidy(step),
  };
}

function axisValues(address: Address, game: Game, axis: AxisKey, name: string): unknown {
  const usual = usualRange(address, game, name);
  if (usual) {
    const typed = ([part, value]: [string, number]): unknown[] => [
      part,
      optionalNumber(address.get(`${axis}.${part}`)) ?? value,
    ];
    return Object.fromEntries(Object.entries(usual).map(typed));
  }
  const rule = lookUp(game.rules, name);
  // Searching and training are far slower than the other strategies, and would make every such sweep a long wait.
  return rule ? (rule.values ?? [false, true]) : game.strategies.filter((strategy) => !isSampler(strategy));
}

/** The sweep's own fields, or undefined if there is nothing to vary. What is varied is no longer given. */
export function sweepFields(address: Address, game: Game): Request | undefined {
  const axes = (["y", "x"] as const).flatMap((axis) => {
    const name = axisName(address, game, axis);
    return name === undefined ? [] : [[name, axisValues(address, game, axis, name)]];
  });
  if (axes.length === 0) return undefined;
  const vary = Object.fromEntries(axes);
  const rules = Object.entries(typedRules(address, game) ?? {}).filter(([name]) => !Object.hasOwn(vary, name));
  return {
    vary,
    rules: rules.length > 0 ? Object.fromEntries(rules) : undefined,
    ...(STRATEGY in vary && { strategy: undefined }),
  };
}
