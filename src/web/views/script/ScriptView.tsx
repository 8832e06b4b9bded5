import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Option, Select } from "../../components/inputs";
import { Notice } from "../../components/Notice";
import { StudyResult, ViewHead } from "../../components/View";
import { ReportView } from "../../report/ReportView";
import { switchingTo } from "../../state/address";
import { draft, isDraft } from "../../state/draft";
import { useReport } from "../../state/useReport";
import { useWorkbench } from "../../state/workbench";
import { CheatSheet } from "./CheatSheet";
import { ScriptEditor } from "./ScriptEditor";
import STARTER from "./starter.lua";

function NotDraftNotice({ script }: { script: string }): JSX.Element {
  const { address, edit, link } = useWorkbench();
  const replaceDraft = (): void => {
    draft.write(script);
    edit({ script });
  };
  const actions = [
    <a class="button" href={link(switchingTo(address, { script: draft.read() ?? script }))}>
      Back to my draft
    </a>,
    <button type="button" onClick={replaceDraft}>
      Replace my draft with this
    </button>,
  ];
  return (
    <Notice title="This script is not your draft" actions={actions}>
      <p>Your draft is safe. Changes made here are kept only in this page’s address.</p>
    </Notice>
  );
}

function Templates(): JSX.Element {
  const { address, link, games } = useWorkbench();
  const templates = [{ title: "Hare and tortoise", source: STARTER }, ...games.filter(({ source }) => source)];
  const options = templates.map(({ title }, index): Option => [String(index), title]);
  const start = (index: string): void => {
    const script = index && templates[Number(index)]?.source;
    if (script) location.hash = link(switchingTo(address, { script }));
  };
  const current = templates.findIndex(({ source }) => source === address.get("script"));
  return (
    <label class="inline-label">
      Start from
      <Select
        options={current < 0 ? [["", "A bundled game…"], ...options] : options}
        value={current < 0 ? "" : String(current)}
        onText={start}
      />
    </label>
  );
}

function Workshop({ script }: { script: string }): JSX.Element {
  const { edit, game } = useWorkbench();
  const study = useReport();
  const change = (text: string): void => {
    if (isDraft(script)) draft.write(text);
    edit({ script: text });
  };
  return (
    <>
      <ViewHead
        title="Your game"
        lead="Describe it in a few lines of Lua, and every view works for it."
        study={study}
      />
      {!isDraft(script) && <NotDraftNotice script={script} />}
      <section class="card workshop" aria-label="Script">
        <div class="card-head">
          <Templates />
          <span class="note">{draft.read() === script && "Your draft, saved in this browser"}</span>
        </div>
        <ScriptEditor script={script} problem={study.problem} onChange={change} />
        <CheatSheet />
      </section>
      <StudyResult study={study}>{(report) => <ReportView report={report} sides={game.sides} />}</StudyResult>
    </>
  );
}

/** Opens on the draft if there is one, and else on the chosen game's own source or a small example. */
export function ScriptView(): JSX.Element | null {
  const { address, edit, game } = useWorkbench();
  const script = address.get("script");
  useLayoutEffect(() => {
    if (script === undefined) edit(switchingTo(address, { script: draft.read() ?? game.source ?? STARTER }));
  }, [script]);
  return script === undefined ? null : <Workshop script={script} />;
}
