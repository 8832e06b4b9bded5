// The ways of copying that hold, and those that fail.
import type { JSX } from "preact";
import type { Copier, Mirror, Symmetry } from "../../api/types";
import { Badge, type BadgeLook } from "../../components/Badge";
import { Scroller } from "../../components/Scroller";
import { figure, label } from "../../format";
import { spoken } from "../../report/spoken";
import { useWorkbench } from "../../state/workbench";
import type { BoardState } from "../watch/Board";
import { BOARD_MAPS } from "../watch/cells";
import { MirrorBoard } from "../watch/MirrorBoard";

type Held = Symmetry["strategies"][number];

const MOST_LISTED = 8;

const GUARANTEES: Record<Held["guarantees"], BadgeLook & { text: string }> = {
  win: { text: "Always wins", tone: "bad", icon: "warning" },
  draw: { text: "Never loses", tone: "unsure", icon: "warning" },
  unproven: { text: "Not proven", tone: "unsure", icon: "query" },
};

function swaps({ colour_map = {} }: Copier): string {
  const names = Object.keys(colour_map);
  const pairs = Object.entries(colour_map).filter(([from, to]) => names.indexOf(from) < names.indexOf(to));
  return pairs.length > 0
    ? `swapping ${pairs.map((pair) => pair.join(" with ")).join(" and ")}`
    : "keeping each colour";
}

const copierText = (copier: Copier): string =>
  copier.board_map
    ? `${label(copier.side)}, by ${BOARD_MAPS[copier.board_map].name}, ${swaps(copier)}`
    : label(copier.side);

export const strongestCopier = ({ strategies }: Symmetry): Held | undefined =>
  strategies.find(({ guarantees }) => guarantees === "win") ?? strategies[0];

/** A game may have a player that copies. Where it has none, best play does at least as well as a proven copycat. */
export function PlayLink({ copier }: { copier: Held }): JSX.Element | null {
  const { game, link } = useWorkbench();
  const copies = copier.board_map !== undefined && game.strategies.includes("mirror");
  if (!copies && copier.guarantees === "unproven") return null;
  const href = link({ view: "watch", move: undefined, [`strategy.${copier.side}`]: copies ? "mirror" : "best" });
  return (
    <div class="actions">
      <a class="button" href={href}>
        {copies ? `Watch ${copier.side} play the mirror` : `Watch best play by ${copier.side}`}
      </a>
    </div>
  );
}

export function MirrorPicture({ copier, start }: { copier: Copier; start?: BoardState }): JSX.Element | null {
  if (!start || !copier.board_map) return null;
  return (
    <figure>
      <MirrorBoard start={start} mirror={copier as Mirror} />
      <figcaption class="hint">Each dotted line joins a move to its answer.</figcaption>
    </figure>
  );
}

export function HeldCopiers({ symmetry: { strategies, unlisted } }: { symmetry: Symmetry }): JSX.Element {
  const { game } = useWorkbench();
  const more = Math.max(0, strategies.length - MOST_LISTED) + (unlisted?.strategies ?? 0);
  return (
    <ul class="reasons">
      {strategies.slice(0, MOST_LISTED).map((copier, index) => {
        const { text, ...look } = GUARANTEES[copier.guarantees];
        return (
          <li key={index}>
            <Badge {...look}>{text}</Badge>{" "}
            {copier.board_map ? `${copierText(copier)}.` : spoken(copier.summary ?? "", game)}
          </li>
        );
      })}
      {more > 0 && <li class="muted">And {figure(more)} more.</li>}
    </ul>
  );
}

export function RejectedCopiers({ rejected }: Pick<Symmetry, "rejected">): JSX.Element | null {
  const { game } = useWorkbench();
  if (rejected.length === 0) return null;
  return (
    <details>
      <summary>Mirrors that fail, and why</summary>
      <Scroller label="Mirrors that fail">
        <ul class="reasons">
          {rejected.map((copier, index) => (
            <li key={index}>
              <strong>{copierText(copier)}.</strong> {spoken(copier.reason, game)}
            </li>
          ))}
        </ul>
      </Scroller>
    </details>
  );
}
