import type { JSX } from "preact";
import { Field } from "../components/Field";
import { type Option, Select } from "../components/inputs";
import { label } from "../format";
import { clearing, entriesIn } from "../state/address";
import { myGames } from "../state/myGames";
import { go } from "../state/navigation";
import { onListedGame, onMyGame } from "../state/switching";
import { lookUp } from "../state/values";
import { useWorkbench } from "../state/workbench";

export const UNSAVED_TITLE = "An unsaved script";

/** No listed game has an empty name, or a colon in it. */
const UNSAVED = "";
const keyOf = (id: string): string => `mine:${id}`;

function GameField(): JSX.Element {
  const { address, games, game, mine } = useWorkbench();
  const isUnsaved = address.has("script") && !mine;
  const chosen = mine ? keyOf(mine.id) : isUnsaved ? UNSAVED : (address.get("game") ?? game.name);
  const own = myGames().map(({ id, name }): Option => [keyOf(id), name, "My games"]);
  const listed = games.map(({ name, title }): Option => [name, title, own.length > 0 ? "Examples" : undefined]);
  const options: Option[] = [...(isUnsaved ? [[UNSAVED, UNSAVED_TITLE] as Option] : []), ...own, ...listed];

  function choose(key: string): void {
    const ofMine = myGames().find(({ id }) => keyOf(id) === key);
    if (ofMine) return go(onMyGame(address, ofMine));
    const next = new Map(onListedGame(address, key, key === games[0]?.name));
    if (next.get("view") === "script" && !games.find(({ name }) => name === key)?.source) next.delete("view");
    go(next);
  }
  return (
    <Field label="Game" field="game" hint={game.description}>
      {(input) => <Select {...input} options={options} value={chosen} onText={choose} />}
    </Field>
  );
}

/** A preset leaves what was typed as it is, and says where that now overrides it. */
function PresetField(): JSX.Element | null {
  const { address, game, go: goWith } = useWorkbench();
  const presets = Object.keys(game.presets).map((name): Option => [name, label(name)]);
  const preset = lookUp(game.presets, address.get("preset"));
  const overridden = entriesIn(address, "rules").filter(([name]) => lookUp(preset, name) !== undefined);
  if (presets.length === 0 && !address.has("preset")) return null;
  return (
    <>
      <Field label="Preset" field="preset" inline>
        {(input) => (
          <Select
            {...input}
            options={[["", "Defaults"], ...presets]}
            value={address.get("preset") ?? ""}
            onText={(name) => goWith({ preset: name || undefined })}
          />
        )}
      </Field>
      {overridden.length > 0 && (
        <p class="hint">
          What you typed overrides the preset: {overridden.map(([name]) => label(name)).join(", ")}.{" "}
          <button type="button" class="quiet" onClick={() => goWith(clearing(address, "rules"))}>
            Use the preset alone
          </button>
        </p>
      )}
    </>
  );
}

export function GamePicker(): JSX.Element {
  return (
    <div class="panel-group game-picker">
      <GameField />
      <PresetField />
    </div>
  );
}
