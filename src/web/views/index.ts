import type { FunctionComponent } from "preact";
import { lazy } from "../components/lazy";
import { Explore } from "./explore/Explore";

export interface View {
  /** Its name in the address. The first view needs none. */
  name?: string;
  title: string;
  Content: FunctionComponent;
  /** It is about no one game, so it goes without the rules panel. */
  standsAlone?: boolean;
  /** It keeps its state when the game changes under it. */
  outlivesGame?: boolean;
}

/** A designer's question, and the views that answer it. */
export interface Section {
  title: string;
  views: [View, ...View[]];
}

export const FIRST_VIEW: View = { title: "Odds", Content: Explore };

export const SECTIONS: Section[] = [
  {
    title: "Your game",
    views: [
      {
        name: "script",
        title: "Script",
        Content: lazy(async () => (await import("./script/ScriptView")).ScriptView),
        outlivesGame: true,
      },
      { name: "tables", title: "Tables", Content: lazy(async () => (await import("./tables/TablesView")).TablesView) },
      {
        name: "games",
        title: "My games",
        Content: lazy(async () => (await import("./games/MyGamesView")).MyGamesView),
        outlivesGame: true,
      },
    ],
  },
  {
    title: "Is it fair?",
    views: [
      FIRST_VIEW,
      { name: "sweep", title: "Sweep", Content: lazy(async () => (await import("./sweep/SweepView")).SweepView) },
      { name: "watch", title: "Watch", Content: lazy(async () => (await import("./watch/WatchView")).WatchView) },
    ],
  },
  {
    title: "What breaks it?",
    views: [
      { name: "cards", title: "Cards", Content: lazy(async () => (await import("./cards/CardsView")).CardsView) },
      {
        name: "matchups",
        title: "Match-ups",
        Content: lazy(async () => (await import("./matchups/MatchupsView")).MatchupsView),
      },
      {
        name: "copycat",
        title: "Copycat",
        Content: lazy(async () => (await import("./copycat/CopycatView")).CopycatView),
      },
      {
        name: "profile",
        title: "Luck or skill",
        Content: lazy(async () => (await import("./profile/ProfileView")).ProfileView),
      },
    ],
  },
  {
    title: "Make it fair",
    views: [
      { name: "tune", title: "Make it fair", Content: lazy(async () => (await import("./tune/TuneView")).TuneView) },
    ],
  },
  {
    title: "Jobs",
    views: [
      {
        name: "jobs",
        title: "Jobs",
        Content: lazy(async () => (await import("./jobs/JobsView")).JobsView),
        standsAlone: true,
      },
    ],
  },
  {
    title: "API",
    views: [
      {
        name: "api",
        title: "API",
        Content: lazy(async () => (await import("./reference/ReferenceView")).ReferenceView),
        standsAlone: true,
      },
    ],
  },
];

export const viewNamed = (name: string | undefined): View =>
  SECTIONS.flatMap(({ views }) => views).find((view) => view.name === name) ?? FIRST_VIEW;
