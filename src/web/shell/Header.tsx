import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Address, edited, fragmentOf } from "../state/address";
import { type View, VIEWS } from "../views";

export function Header({ address, current }: { address: Address; current: View }): JSX.Element {
  const currentLink = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    document.title = `${current.title} · Evenkeel`;
    const link = currentLink.current;
    link?.parentElement?.scrollTo({ left: link.offsetLeft - (innerWidth - link.offsetWidth) / 2 });
  }, [current]);
  return (
    <header class="masthead">
      {/* Not a link to an anchor, since the fragment holds the page's state. */}
      <button type="button" class="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to the result
      </button>
      <a class="brand" href="#">
        <img src="assets/icon.svg" alt="" width={30} height={30} />
        Evenkeel
      </a>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a
            key={view.title}
            ref={view === current ? currentLink : undefined}
            class={view.standsAlone ? "apart" : undefined}
            href={fragmentOf(edited(address, { view: view.name, job: undefined, after: undefined }))}
            aria-current={view === current ? "page" : undefined}
          >
            {view.title}
          </a>
        ))}
      </nav>
    </header>
  );
}
