import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Address, edited, fragmentOf } from "../state/address";
import { SECTIONS, type View } from "../views";

interface Props {
  address: Address;
  current: View;
}

const linkTo = (address: Address, { name }: View): string =>
  fragmentOf(edited(address, { view: name, job: undefined, after: undefined }));

export function Header({ address, current }: Props): JSX.Element {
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
      <nav aria-label="Questions">
        {SECTIONS.map(({ title, views }) => (
          <a
            key={title}
            ref={views.includes(current) ? currentLink : undefined}
            class={views[0].standsAlone ? "apart" : undefined}
            href={linkTo(address, views[0])}
            aria-current={views.includes(current) ? "true" : undefined}
          >
            {title}
          </a>
        ))}
        <a class="apart" href="manual/">
          Manual
        </a>
      </nav>
    </header>
  );
}

/** The other views that answer the same question. */
export function Tabs({ address, current }: Props): JSX.Element | null {
  const views = SECTIONS.find((section) => section.views.includes(current))?.views ?? [];
  if (views.length < 2) return null;
  return (
    <nav class="tabs" aria-label="Views">
      {views.map((view) => (
        <a key={view.title} href={linkTo(address, view)} aria-current={view === current ? "page" : undefined}>
          {view.title}
        </a>
      ))}
    </nav>
  );
}
