import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  summary: ComponentChildren;
  children(): ComponentChildren;
}

/** Makes its content only once it is opened, since schemas nest widely and may refer to themselves. */
export function Disclosure({ summary, children }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="stack">{children()}</div>}
    </details>
  );
}
