// A button that removes itself, or a link that leaves its view, would drop the keyboard's focus to the top of the page.
// This hands it to the nearest part of the page that is still there.
let focusedWithin: Element[] = [];

function restore(): void {
  const [focused] = focusedWithin;
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  const part = focusedWithin.find((each) => each.isConnected && each.matches("section, li, aside, main"));
  const target = (part ?? document.querySelector("main")) as HTMLElement | null;
  if (target && !target.hasAttribute("tabindex")) target.tabIndex = -1;
  target?.focus({ preventScroll: true });
}

export function keepFocusOnThePage(): void {
  addEventListener("focusin", ({ target }) => {
    focusedWithin = [];
    for (let each = target as Element | null; each instanceof Element; each = each.parentElement)
      focusedWithin.push(each);
  });
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}
