// Starting, naming, opening and saving one of my games.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FieldError } from "../../components/Field";
import { OpenButton, readText, saveFile } from "../../components/files";
import { Icon } from "../../components/Icon";
import { type Option, Select, TextInput } from "../../components/inputs";
import { addMyGame, isKept, myGames, type MyGame, rename, titleOf } from "../../state/myGames";
import { go } from "../../state/navigation";
import { onMyGame } from "../../state/switching";
import { useWorkbench } from "../../state/workbench";
import STARTER from "../script/starter.lua";

const LONGEST_SCRIPT = 256 * 1024;
const IN_THE_EDITOR = new Map([["view", "script"]]);

export const openInEditor = (game: MyGame): void => go(onMyGame(IN_THE_EDITOR, game));

/** A template becomes one of my games only once it is edited, so looking through them leaves nothing behind. */
export function NewGame(): JSX.Element {
  const { address, games } = useWorkbench();
  const templates = [{ title: "Hare and tortoise", source: STARTER }, ...games.filter(({ source }) => source)];
  const options = templates.map(({ title }, index): Option => [String(index), title]);
  const start = (index: string): void => {
    const script = index && templates[Number(index)]?.source;
    if (script) go(new Map([...IN_THE_EDITOR, ["script", script]]));
  };
  const current = templates.findIndex(({ source }) => source === address.get("script"));
  return (
    <label class="inline-label">
      Start from
      <Select
        options={current < 0 ? [["", "An example…"], ...options] : options}
        value={current < 0 ? "" : String(current)}
        onText={start}
      />
    </label>
  );
}

export function GameName(): JSX.Element {
  const { mine, save } = useWorkbench();
  if (!mine)
    return (
      <p class="note">
        Your first edit saves this as a new game of yours.{" "}
        <button type="button" class="quiet" onClick={() => save({})}>
          Save it now
        </button>
      </p>
    );
  return (
    <div class="game-name">
      <label class="inline-label">
        Name
        <TextInput value={mine.name} onText={(name) => rename(mine, name)} />
      </label>
      {isKept(mine) ? (
        <span class="note">Saved in this browser</span>
      ) : (
        <FieldError error="This browser’s storage is full or off, so the game is not saved. Save it as a file." />
      )}
    </div>
  );
}

/** A file never replaces a game: it opens the one that it equals, or becomes a new one. */
function openScript(fileName: string, script: string): void {
  const name = fileName.replace(/\.(lua|txt)$/i, "");
  const same = myGames().find(({ content }) => content.script === script);
  openInEditor(same ?? addMyGame(name, { script }));
}

export function OpenScript(): JSX.Element {
  const [error, setError] = useState<string>();
  async function open(file: File): Promise<void> {
    const script = file.size > 2 * LONGEST_SCRIPT ? undefined : await readText(file);
    setError(
      script === undefined ? `${file.name} is not a Lua script: that is plain text, of up to 256 KiB.` : undefined,
    );
    if (script !== undefined) openScript(file.name, script);
  }
  return (
    <>
      <OpenButton accept=".lua,.txt" onFile={(file) => void open(file)}>
        Open a .lua file
      </OpenButton>
      {error && (
        <div class="action-error" role="alert">
          <FieldError error={error} />
        </div>
      )}
    </>
  );
}

export function SaveScript({ script }: { script: string }): JSX.Element {
  const name = useWorkbench().mine?.name || titleOf(script) || "game";
  return (
    <button type="button" onClick={() => saveFile(script, `${name}.lua`)}>
      <Icon name="download" />
      Save as .lua
    </button>
  );
}
