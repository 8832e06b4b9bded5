import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { UNREACHABLE } from "../../api/client";
import type { Problem } from "../../api/types";
import { FieldError } from "../../components/Field";
import { ProblemNotice } from "../../components/Notice";
import { problemDetail } from "../../words";
import type { Editor } from "./editor";

interface Props {
  script: string;
  problem?: Problem;
  onChange(script: string): void;
}

export function ScriptEditor({ script, problem, onChange }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const [failed, setFailed] = useState(false);
  const latest = useRef({ script, onChange });
  latest.current = { script, onChange };

  useEffect(() => {
    import("./editor").then(
      ({ createEditor }) =>
        host.current &&
        setEditor(createEditor(host.current, latest.current.script, (text) => latest.current.onChange(text))),
      () => setFailed(true),
    );
  }, []);
  useEffect(() => editor?.destroy, [editor]);
  useLayoutEffect(() => editor?.show(script), [editor, script]);

  const line = problem?.line;
  useEffect(() => editor?.mark(problem && line ? { line, message: problem.detail } : undefined), [editor, problem]);

  // Browsers remember a module that failed to load, so only a reload tries again.
  if (failed) return <ProblemNotice problem={UNREACHABLE} onRetry={() => location.reload()} />;
  return (
    <>
      <div ref={host} class="editor" />
      <div class="editor-foot">
        <div class="actions">
          <button type="button" class="quiet" onClick={() => editor?.undo()}>
            Undo
          </button>
          <button type="button" class="quiet" onClick={() => editor?.redo()}>
            Redo
          </button>
        </div>
        <FieldError error={problem && (line || problem.field === "script") ? problemDetail(problem) : undefined} />
        {line ? (
          <button type="button" class="quiet" onClick={() => editor?.goTo(line)}>
            Go to line {line}
          </button>
        ) : (
          problem?.field !== "script" && (
            <span class="hint">Ctrl+Space completes. Escape, then Tab, leaves the editor.</span>
          )
        )}
      </div>
    </>
  );
}
