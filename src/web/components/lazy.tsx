import type { FunctionComponent, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { UNREACHABLE } from "../api/client";
import { ProblemNotice } from "./Notice";

/** A component whose code is fetched when it is first drawn, which keeps the first view small. */
export function lazy<P extends object>(load: () => Promise<FunctionComponent<P>>): FunctionComponent<P> {
  let Loaded: FunctionComponent<P> | undefined;
  return function Lazy(props: P): JSX.Element | null {
    const [settled, setSettled] = useState(false);
    useEffect(() => {
      const settle = (): void => setSettled(true);
      if (!Loaded)
        void load()
          .then((component) => (Loaded = component), settle)
          .then(settle);
    }, []);
    if (Loaded) return <Loaded {...props} />;
    // Browsers remember a module that failed to load, so only a reload tries again.
    return settled ? <ProblemNotice problem={UNREACHABLE} onRetry={() => location.reload()} /> : null;
  };
}
