import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { connection } from "../api/client";
import type { Game } from "../api/types";
import { useReply } from "../api/useReply";
import { ProblemNotice } from "../components/Notice";
import { useAddress } from "../state/useAddress";
import { VIEWS } from "../views";
import { Desk } from "./Desk";
import { Header } from "./Header";
import { TokenForm } from "./TokenForm";

export function App(): JSX.Element {
  const [address, edit] = useAddress();
  const [needsToken, setNeedsToken] = useState(false);
  const { value: listed, problem } = useReply<{ games: Game[] }>(needsToken ? undefined : "v1/games");
  const view = VIEWS.find(({ name }) => name === address.get("view")) ?? VIEWS[0];

  useLayoutEffect(() => connection.addEventListener("unauthorized", () => setNeedsToken(true)), []);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // A link that led here from within the last view has gone with it, and the keyboard would be left nowhere.
    if (listed && document.activeElement === document.body)
      document.querySelector("main")?.focus({ preventScroll: true });
  }, [view]);

  return (
    <>
      <Header address={address} current={view} />
      {listed ? (
        <Desk games={listed.games} view={view} address={address} edit={edit} />
      ) : (
        <div class="desk alone">
          <main tabIndex={-1}>
            {needsToken ? (
              <TokenForm onDone={() => setNeedsToken(false)} />
            ) : (
              problem && <ProblemNotice problem={problem} />
            )}
          </main>
        </div>
      )}
    </>
  );
}
