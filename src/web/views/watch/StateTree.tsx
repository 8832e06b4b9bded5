import type { JSX } from "preact";
import type { Json } from "../../api/types";
import { lookUp } from "../../state/values";

const isTable = (value: Json | undefined): value is Record<string, Json> => typeof value === "object" && value !== null;

/** A script's state, in which whatever differs from `before` is marked. */
export function StateTree({ state, before }: { state: Json; before: Json | undefined }): JSX.Element {
  if (!isTable(state)) return state === before ? <span>{String(state)}</span> : <mark>{String(state)}</mark>;
  const entries = Object.entries(state);
  if (entries.length === 0) return <span class="muted">empty</span>;
  return (
    <dl class="state">
      {entries.map(([key, value]) => (
        <div key={key}>
          <dt>{Array.isArray(state) ? Number(key) + 1 : key}</dt>
          <dd>
            <StateTree state={value} before={isTable(before) ? lookUp(before, key) : undefined} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
