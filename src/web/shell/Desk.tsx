// The rules panel and the chosen view, once the list of games is known.
import type { JSX } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import type { Game } from "../api/types";
import { Notice } from "../components/Notice";
import { RulesPanel } from "../rules/RulesPanel";
import { type Address, type Edits, edited, fragmentOf } from "../state/address";
import { baseRequest, typedRules } from "../state/request";
import { useGame, useSides } from "../state/useGame";
import { type Feedback, type Workbench, WorkbenchContext } from "../state/workbench";
import type { View } from "../views";

interface Props {
  games: Game[];
  view: View;
  address: Address;
  edit(edits: Edits): void;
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

export function Desk({ games, view, address, edit }: Props): JSX.Element {
  const [feedback, setFeedback] = useState<Feedback>({});
  const described = useGame(games, address.get("game"), address.get("script"));
  const game = useSides(described, address.get("preset"), typedRules(address, described.game));
  const workbench: Workbench = {
    address,
    edit,
    link: (edits) => fragmentOf(edited(address, edits)),
    games,
    game,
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
          <Guarded key={`${view.title} ${address.has("script") || game.name}`} view={view} />
        </main>
      </div>
    </WorkbenchContext.Provider>
  );
}
