import type { Report, Rules } from "../api/types";
import { label } from "../format";
import { lookUp, valueText } from "../state/values";

function listed(before: Rules = {}, after: Rules = {}, prefix = ""): string[] {
  return Object.keys(before)
    .filter((name) => Object.hasOwn(after, name))
    .flatMap((name) => {
      const [was, is] = [before, after].map((rules) => valueText(lookUp(rules, name)) || "none");
      return was === is ? [] : [`${label(prefix + name)}: ${was} → ${is}`];
    });
}

/** How the rules and the play differ, as in "Tie: fish → draw". With `names`, only those rules are compared. */
export function differences(before: Report, after: Report, names?: string[]): string {
  const compared = ({ rules }: Report): Rules =>
    Object.fromEntries(Object.entries(rules).filter(([name]) => names?.includes(name) ?? true));
  return [
    ...listed(compared(before), compared(after)),
    ...listed(before.strategy, after.strategy, "strategy of "),
  ].join(" · ");
}
