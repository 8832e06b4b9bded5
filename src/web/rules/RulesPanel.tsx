// The form that every view answers. On a narrow screen it is a sheet that rises from the bottom, under the result.
import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../components/Icon";
import { clearing, entriesIn } from "../state/address";
import { useWorkbench } from "../state/workbench";
import { GamePicker, UNSAVED_TITLE } from "./GamePicker";
import { MethodFields } from "./MethodFields";
import { PlayerFields } from "./PlayerFields";
import { RuleField } from "./RuleField";
import { SetValues } from "./TableRule";

function RuleFields(): JSX.Element {
  const { address, go, game } = useWorkbench();
  const typed = ["rules", "tables"].flatMap((group) => entriesIn(address, group).map(([name]) => name));
  const withinTables = entriesIn(address, "set").map(([path]) => path.split(".")[0] ?? "");
  // A rule that the game lacks, from a link or an earlier version, is listed too, so that it can be removed.
  const names = [...new Set([...Object.keys(game.rules), ...typed, ...withinTables])];
  const resets = { ...clearing(address, "rules"), ...clearing(address, "set") };
  return (
    <section class="panel-group rules" aria-label="Rules">
      <div class="panel-title">
        <h2>Rules</h2>
        {Object.keys(resets).length > 0 && (
          <button type="button" class="quiet" onClick={() => go(resets)}>
            Reset all
          </button>
        )}
      </div>
      {names.map((name) => (
        <Fragment key={`${game.name} ${name}`}>
          <RuleField name={name} />
          <SetValues name={name} />
        </Fragment>
      ))}
      {names.length === 0 && <p class="hint">This game has no rules to set.</p>}
    </section>
  );
}

/** Puts the first rule at the top of the sheet, and the result at the top of what the sheet leaves of the screen. */
function bringIntoView(panel: HTMLElement): void {
  const [body, rules] = [".panel-body", ".rules"].map((part) => panel.querySelector<HTMLElement>(part));
  if (body && rules) body.scrollTop = rules.offsetTop - body.offsetTop;
  document.querySelector("main [aria-busy]")?.scrollIntoView();
}

export function RulesPanel(): JSX.Element {
  const { address, game, mine } = useWorkbench();
  const [open, setOpen] = useState(false);
  const panel = useRef<HTMLElement>(null);
  const handle = useRef<HTMLButtonElement>(null);

  useLayoutEffect(() => {
    if (!open || !panel.current) return;
    bringIntoView(panel.current);
    const listening = new AbortController();
    const closeOnEscape = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape") return;
      setOpen(false);
      handle.current?.focus();
    };
    // What the keyboard reaches outside the sheet could lie behind it.
    const closeOnLeaving = ({ target }: FocusEvent): void => {
      if (!panel.current?.contains(target as Node) && (target as Element).matches(":focus-visible")) setOpen(false);
    };
    addEventListener("keydown", closeOnEscape, listening);
    addEventListener("focusin", closeOnLeaving, listening);
    return () => listening.abort();
  }, [open]);

  return (
    <aside ref={panel} class={open ? "panel open" : "panel"} aria-label="Game and rules">
      <button
        ref={handle}
        type="button"
        class="panel-handle"
        aria-expanded={open}
        aria-controls="panel"
        onClick={() => setOpen(!open)}
      >
        <strong>{mine?.name ?? (address.has("script") ? UNSAVED_TITLE : game.title)}</strong>
        <span>Change the rules</span>
        <Icon name="up" />
      </button>
      <div id="panel" class="panel-body">
        <GamePicker />
        <RuleFields />
        <PlayerFields />
        <MethodFields />
      </div>
    </aside>
  );
}
