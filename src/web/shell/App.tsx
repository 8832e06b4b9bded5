import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { connection } from "../api/client";
import type { Game } from "../api/types";
import { useReply } from "../api/useReply";
import { ProblemNotice } from "../components/Notice";
import { currentAddress, navigation } from "../state/navigation";
import { useChanging } from "../state/useChanging";
import { viewNamed } from "../views";
import { Desk } from "./Desk";
import { Header } from "./Header";
import { TokenForm } from "./TokenForm";

export function App(): JSX.Element {
  const address = useChanging(navigation, currentAddress);
  const [needsToken, setNeedsToken] = useState(false);
  const { value: listed, problem } = useReply<{ games: Game[] }>(needsToken ? undefined : "v1/games");
  const view = viewNamed(address.get("view"));

  useLayoutEffect(() => connection.addEventListener("unauthorized", () => setNeedsToken(true)), []);
  useLayoutEffect(() => void scrollTo(0, 0), [view]);

  return (
    <>
      <Header address={address} current={view} />
      {listed ? (
        <Desk games={listed.games} view={view} address={address} />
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
