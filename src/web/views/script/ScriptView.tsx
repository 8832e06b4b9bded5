import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Notice } from "../../components/Notice";
import { StudyResult, ViewHead } from "../../components/View";
import { label } from "../../format";
import { ReportView } from "../../report/ReportView";
import { clearing, entriesIn, switchedTo } from "../../state/address";
import { myGames } from "../../state/myGames";
import { replace } from "../../state/navigation";
import { startingValue } from "../../state/request";
import { onMyGame } from "../../state/switching";
import { useReport } from "../../state/useReport";
import { lookUp, valueText } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { GameName, NewGame, OpenScript, SaveScript } from "../games/tools";
import { Versions } from "../games/Versions";
import { CheatSheet } from "./CheatSheet";
import { ScriptEditor } from "./ScriptEditor";
import STARTER from "./starter.lua";

/** A change to such a rule in the script would seem to do nothing. */
function Overrides(): JSX.Element | null {
  const { address, game, go, link } = useWorkbench();
  const typed = entriesIn(address, "rules").flatMap(([name, text]) => {
    const own = valueText(startingValue(address, game, name), lookUp(game.rules, name));
    return text === own ? [] : `${label(name)} is ${text}${own && own.length < 40 ? `, not ${own}` : ""}.`;
  });
  const cells = entriesIn(address, "set").map(([path, text]) => `${label(path.replaceAll(".", " "))} is ${text}.`);
  const tables = entriesIn(address, "tables").map(([name]) => `${label(name)} comes from your spreadsheet.`);
  const preset = address.has("preset") ? [`The preset is ${address.get("preset")}.`] : [];
  const inForm = [...preset, ...typed, ...cells];
  if (inForm.length + tables.length === 0) return null;
  const reset = (): void => go({ ...clearing(address, "rules"), ...clearing(address, "set"), preset: undefined });
  const actions = [
    inForm.length > 0 && (
      <button type="button" onClick={reset}>
        Use the script’s values
      </button>
    ),
    tables.length > 0 && (
      <a class="button" href={link({ view: "tables" })}>
        Open the tables
      </a>
    ),
  ];
  return (
    <Notice title="Some rules override the script" actions={actions}>
      <p>{[...inForm, ...tables].join(" ")}</p>
    </Notice>
  );
}

function Workshop({ script }: { script: string }): JSX.Element {
  const { save, game } = useWorkbench();
  const study = useReport();
  return (
    <>
      <ViewHead title="Your game" lead="Describe it in Lua, and every view works for it." study={study}>
        <OpenScript />
        <SaveScript script={script} />
      </ViewHead>
      <section class="card workshop" aria-label="Script">
        <div class="card-head">
          <GameName />
          <NewGame />
        </div>
        <ScriptEditor
          script={script}
          problem={study.problem}
          onChange={(text) => save({ script: text, game: undefined })}
        />
        <Versions />
        <CheatSheet />
      </section>
      <Overrides />
      <StudyResult study={study}>{(report) => <ReportView report={report} sides={game.sides} />}</StudyResult>
    </>
  );
}

/** A game that is built in has no script to show, so this opens the last of my games, or else a small example. */
export function ScriptView(): JSX.Element | null {
  const { address, game } = useWorkbench();
  const script = address.get("script") ?? game.source;
  useLayoutEffect(() => {
    const [last] = myGames();
    if (script === undefined) replace(last ? onMyGame(address, last) : switchedTo(address, { script: STARTER }));
  }, [script]);
  return script === undefined ? null : <Workshop script={script} />;
}
