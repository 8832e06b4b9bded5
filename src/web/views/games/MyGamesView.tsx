import type { ComponentChildren, JSX } from "preact";
import { Card } from "../../components/Card";
import { ViewHead } from "../../components/View";
import { dateAndTime } from "../../format";
import { addMyGame, allMyGames, deleteForGood, type MyGame, setRemoved } from "../../state/myGames";
import { NewGame, openInEditor, OpenScript } from "./tools";

function Action({ game, name, work }: { game: MyGame; name: string; work(game: MyGame): void }): JSX.Element {
  // The second click of a double click would land on whatever has taken this row's place.
  return (
    <button type="button" aria-label={`${name} ${game.name}`} onClick={({ detail }) => detail > 1 || work(game)}>
      {name}
    </button>
  );
}

function GameList({ games, actions }: { games: MyGame[]; actions(game: MyGame): ComponentChildren }): JSX.Element {
  return (
    <ul class="my-games">
      {games.map((game) => (
        <li key={game.id}>
          <div>
            <strong>{game.name || "Unnamed"}</strong>
            <p class="hint">Edited {dateAndTime(game.edited)}</p>
          </div>
          <div class="actions">{actions(game)}</div>
        </li>
      ))}
    </ul>
  );
}

const duplicate = ({ name, content, settings }: MyGame): void => void addMyGame(name, content, settings);

function deleteIfConfirmed(game: MyGame): void {
  if (confirm(`Delete “${game.name}” and its earlier versions for good?`)) deleteForGood(game);
}

export function MyGamesView(): JSX.Element {
  const kept = allMyGames().filter(({ removed }) => !removed);
  const removed = allMyGames().filter((game) => game.removed);
  return (
    <>
      <ViewHead title="My games" lead="They are kept in this browser alone. Save a file of any that you would miss.">
        <NewGame />
        <OpenScript />
      </ViewHead>
      {kept.length === 0 ? (
        <p class="empty">No games yet. Start from an example or open a file: whatever you edit is kept here.</p>
      ) : (
        <Card title="Saved">
          <GameList
            games={kept}
            actions={(game) => (
              <>
                <Action game={game} name="Open" work={openInEditor} />
                <Action game={game} name="Copy" work={duplicate} />
                <Action game={game} name="Remove" work={() => setRemoved(game, true)} />
              </>
            )}
          />
        </Card>
      )}
      {removed.length > 0 && (
        <Card title="Removed">
          <GameList
            games={removed}
            actions={(game) => (
              <>
                <Action game={game} name="Bring back" work={() => setRemoved(game, false)} />
                <Action game={game} name="Delete" work={deleteIfConfirmed} />
              </>
            )}
          />
        </Card>
      )}
    </>
  );
}
