import { useLayoutEffect, useState } from "preact/hooks";

/** What `read` gives, drawn again whenever `source` sends "change". */
export function useChanging<T>(source: EventTarget, read: () => T): T {
  const [, setCount] = useState(0);
  const value = read();
  useLayoutEffect(() => {
    const redraw = (): void => setCount((count) => count + 1);
    source.addEventListener("change", redraw);
    if (read() !== value) redraw();
    return () => source.removeEventListener("change", redraw);
  }, [source]);
  return value;
}
