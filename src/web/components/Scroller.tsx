import type { ComponentChildren, JSX } from "preact";

/** A box for wide or long content, which the keyboard can scroll too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
