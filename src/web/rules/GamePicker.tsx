import type { JSX } from "preact";
import { Field } from "../components/Field";
import { type Option, Select } from "../components/inputs";
import { label } from "../format";
import { clearing, switchingTo } from "../state/address";
import { draft } from "../state/draft";
import { useWorkbench } from "../state/workbench";

export const OWN_GAME_TITLE = "Your game";

/** No listed game has an empty name. */
const OWN_GAME = "";

export function GamePicker(): JSX.Element {
  const { address, edit, link, games, game } = useWorkbench();
  const script = address.get("script") ?? draft.read();
  const options = games.map(({ name, title }): Option => [name, title]);
  if (script !== undefined) options.push([OWN_GAME, OWN_GAME_TITLE]);
  const chosen = address.has("script") ? OWN_GAME : (address.get("game") ?? game.name);
  const presets = Object.keys(game.presets).map((name): Option => [name, label(name)]);

  // A step in the history, so that Back returns to the rules that this leaves.
  const chooseGame = (name: string): void => {
    const edits = switchingTo(address, name === OWN_GAME && script !== undefined ? { script } : { game: name });
    location.hash = link(address.get("view") === "script" ? { ...edits, view: undefined } : edits);
  };
  const choosePreset = (name: string): void => edit({ ...clearing(address, "rules"), preset: name || undefined });

  return (
    <div class="panel-group game-picker">
      <Field label="Game" field="game" hint={game.description}>
        {(input) => <Select {...input} options={options} value={chosen} onText={chooseGame} />}
      </Field>
      {(presets.length > 0 || address.has("preset")) && (
        <Field label="Preset" field="preset" inline>
          {(input) => (
            <Select
              {...input}
              options={[["", "Defaults"], ...presets]}
              value={address.get("preset") ?? ""}
              onText={choosePreset}
            />
          )}
        </Field>
      )}
    </div>
  );
}
