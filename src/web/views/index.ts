import type { FunctionComponent } from "preact";
import { Explore } from "./explore/Explore";
import { JobsView } from "./jobs/JobsView";
import { ProfileView } from "./profile/ProfileView";
import { ReferenceView } from "./reference/ReferenceView";
import { ScriptView } from "./script/ScriptView";
import { SweepView } from "./sweep/SweepView";
import { TuneView } from "./tune/TuneView";
import { WatchView } from "./watch/WatchView";

export interface View {
  /** Its name in the address. The first view needs none. */
  name?: string;
  title: string;
  Content: FunctionComponent;
  /** It is about no one game, so it goes without the rules panel. */
  standsAlone?: boolean;
}

export const VIEWS: [View, ...View[]] = [
  { title: "Explore", Content: Explore },
  { name: "sweep", title: "Sweep", Content: SweepView },
  { name: "tune", title: "Make it fair", Content: TuneView },
  { name: "profile", title: "Luck or skill", Content: ProfileView },
  { name: "watch", title: "Watch", Content: WatchView },
  { name: "script", title: "Your game", Content: ScriptView },
  { name: "jobs", title: "Jobs", Content: JobsView, standsAlone: true },
  { name: "api", title: "API", Content: ReferenceView, standsAlone: true },
];
