// The rules panel and the chosen view, once the list of games is known.
import type { JSX } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import type { Game } from "../api/types";
import { Notice } from "../components/Notice";
import { RulesPanel } from "../rules/RulesPanel";
import { type Address, edited, fragmentOf } from "../state/address";
import { allMyGames, library, ownerOf, titleOf } from "../state/myGames";
import { currentAddress, edit, editContent, go } from "../state/navigation";
import { baseRequest, ruleFields } from "../state/request";
import { useChanging } from "../state/useChanging";
import { useGame, useSides } from "../state/useGame";
import { type Feedback, type Workbench, WorkbenchContext } from "../state/workbench";
import type { View } from "../views";
import { Tabs } from "./Header";

interface Props {
  games: Game[];
  view: View;
  address: Address;
}

/** A reply that the view cannot draw must not take the form and the other views down with it. */
function Guarded({ view: { Content } }: { view: View }): JSX.Element {
  const [error, retry] = useErrorBoundary(reportError);
  if (!error) return <Content />;
  const action = (
    <button type="button" onClick={retry}>
      Try again
    </button>
  );
  return (
    <Notice title="This view could not be drawn" tone="bad" actions={action}>
      <p>{String(error)}</p>
    </Notice>
  );
}

export function Desk({ games, view, address }: Props): JSX.Element {
  const [feedback, setFeedback] = useState<Feedback>({});
  const described = useGame(games, address.get("game"), address.get("script"));
  const game = useSides(described, ruleFields(address, described.game));
  useChanging(library, allMyGames);
  const workbench: Workbench = {
    address,
    edit,
    link: (edits) => fragmentOf(edited(address, edits)),
    go: (edits) => go(edited(currentAddress(), edits)),
    save: (edits, asVersion) =>
      editContent(
        edits,
        titleOf(edits.script ?? address.get("script")) ?? (game.source ? game.title : "My game"),
        asVersion,
      ),
    games,
    game,
    mine: ownerOf(address),
    request: described.source && baseRequest(address, game, described.source),
    gameProblem: described.problem,
    feedback,
    setFeedback,
  };
  return (
    <WorkbenchContext.Provider value={workbench}>
      <div class={view.standsAlone ? "desk alone" : "desk"}>
        {!view.standsAlone && <RulesPanel />}
        <main tabIndex={-1}>
          <Tabs address={address} current={view} />
          <Guarded key={`${view.title} ${view.outlivesGame || address.has("script") || game.name}`} view={view} />
        </main>
      </div>
    </WorkbenchContext.Provider>
  );
}
