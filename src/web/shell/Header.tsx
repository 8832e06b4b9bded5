import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type Address, edited, fragmentOf } from "../state/address";
import { type Section, SECTIONS, type View } from "../views";

interface Props {
  address: Address;
  current: View;
}

const linkTo = (address: Address, { name }: View): string =>
  fragmentOf(edited(address, { view: name, job: undefined, after: undefined }));

export function Header({ address, current }: Props): JSX.Element {
  useEffect(() => void (document.title = `${current.title} · Evenkeel`), [current]);
  const linkOf = ({ title, views }: Section): JSX.Element => (
    <a key={title} href={linkTo(address, views[0])} aria-current={views.includes(current) ? "true" : undefined}>
      {title}
    </a>
  );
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
      <nav aria-label="Questions">{SECTIONS.filter(({ views }) => !views[0].standsAlone).map(linkOf)}</nav>
      <nav class="apart" aria-label="More">
        {SECTIONS.filter(({ views }) => views[0].standsAlone).map(linkOf)}
        <a href="manual/">Manual</a>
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
