// The form that every view answers. On a narrow screen it is a sheet that rises from the bottom, under the result.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FieldError } from "../components/Field";
import { Icon } from "../components/Icon";
import { clearing, entriesIn } from "../state/address";
import { useWorkbench } from "../state/workbench";
import { GamePicker, OWN_GAME_TITLE } from "./GamePicker";
import { MethodFields } from "./MethodFields";
import { RuleField } from "./RuleField";
import { StrategyField } from "./StrategyField";

function RuleFields(): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const typed = entriesIn(address, "rules").map(([name]) => name);
  // A rule that the game lacks, from a link or an earlier draft, is listed too, so that it can be removed.
  const names = [...new Set([...Object.keys(game.rules), ...typed])];
  return (
    <section class="panel-group" aria-label="Rules">
      <div class="panel-title">
        <h2>Rules</h2>
        {typed.length > 0 && (
          <button type="button" class="quiet" onClick={() => edit(clearing(address, "rules"))}>
            Reset all
          </button>
        )}
      </div>
      {names.map((name) => (
        <RuleField key={`${game.name} ${name}`} name={name} />
      ))}
      {names.length === 0 && <p class="hint">This game has no rules to set.</p>}
    </section>
  );
}

export function RulesPanel(): JSX.Element {
  const { address, game, feedback } = useWorkbench();
  const [open, setOpen] = useState(false);
  return (
    <aside class={open ? "panel open" : "panel"} aria-label="Game and rules">
      <button
        type="button"
        class="panel-handle"
        aria-expanded={open}
        aria-controls="panel"
        onClick={() => setOpen(!open)}
      >
        <strong>{address.has("script") ? OWN_GAME_TITLE : game.title}</strong>
        <span>Change the rules</span>
        <Icon name="up" />
      </button>
      <div id="panel" class="panel-body">
        <GamePicker />
        <RuleFields />
        {game.choosers.length > 0 && (
          <section class="panel-group" aria-label="Strategies">
            <h2>Strategies</h2>
            {game.choosers.map((side) => (
              <StrategyField key={side} side={side} />
            ))}
            <FieldError error={feedback.problem?.field === "strategy" ? feedback.problem.detail : undefined} />
          </section>
        )}
        <MethodFields />
      </div>
    </aside>
  );
}
