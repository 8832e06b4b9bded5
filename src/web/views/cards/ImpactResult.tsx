import type { JSX } from "preact";
import type { Impact, OptionImpact } from "../../api/types";
import { Badge } from "../../components/Badge";
import { Card } from "../../components/Card";
import { figure, label } from "../../format";
import { aimOf } from "../../report/aim";
import { MethodBadge } from "../../report/badges";
import { LearningCurve } from "../../report/LearningCurve";
import { Summary } from "../../report/Summary";
import { useWorkbench } from "../../state/workbench";
import { strategyLabel } from "../../words";
import { unitOf } from "./costs";
import { type Item, OptionList } from "./OptionList";
import { optionKey, Price, priceFinder, PriceRows, pricing } from "./Price";

function Options({ impact }: { impact: Impact }): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const { options = [], options_left_out = 0 } = impact;
  const pathsOf = priceFinder(address, game);
  const unit = unitOf(impact);

  function itemOf(option: OptionImpact): Item {
    const paths = pathsOf(option.name);
    const isOpen = paths.length > 0 && address.get("price") === optionKey(option);
    const action = paths.length > 0 && (
      <button type="button" aria-expanded={isOpen} onClick={() => edit(pricing(address, isOpen ? undefined : option))}>
        Find its price<span class="visually-hidden">: {optionKey(option)}</span>
      </button>
    );
    const detail = isOpen && <Price option={option} paths={paths} warnings={impact.warnings} />;
    return { title: label(option.name), aside: option.tag?.replaceAll("_", " "), option, action, detail };
  }
  const note = `what a side loses without it, in ${aimOf(impact) ? unit.name : "points of its chance to win"}`;
  return (
    <Card title="What each is worth" note={note}>
      <OptionList items={options.map(itemOf)} unit={unit} />
      {options.length === 0 && <p class="muted">No option was offered.</p>}
      {options_left_out > 0 && <p class="muted after-bars">{figure(options_left_out)} rarer options are left out.</p>}
    </Card>
  );
}

export function ImpactResult({ impact }: { impact: Impact }): JSX.Element {
  const { method, games, strategy = {}, learning } = impact;
  const badges = method && (
    <>
      <MethodBadge report={{ method, games }} />
      {[...new Set(Object.values(strategy))].map((name) => (
        <Badge key={name}>{strategyLabel(name)}</Badge>
      ))}
    </>
  );
  return (
    <>
      <Summary reply={impact} badges={badges} />
      {impact.rows ? (
        <Card title="Its worth at each value">
          <PriceRows impact={impact} />
        </Card>
      ) : (
        <Options impact={impact} />
      )}
      {learning && <LearningCurve learning={learning} />}
    </>
  );
}
