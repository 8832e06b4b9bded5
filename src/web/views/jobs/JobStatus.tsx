import type { JSX } from "preact";
import type { Game, Job, Task } from "../../api/types";
import { Badge, type BadgeLook } from "../../components/Badge";
import { dateAndTime, label } from "../../format";
import { titleOf } from "../../state/myGames";

const LOOKS: Record<Job["status"], BadgeLook> = {
  queued: { icon: "clock" },
  running: { tone: "unsure", icon: "play" },
  done: { tone: "good", icon: "check" },
  failed: { tone: "bad", icon: "warning" },
  cancelled: { icon: "cross" },
};

const TASK_TITLES: Record<Task, string> = {
  simulate: "Simulation",
  solve: "Odds",
  sweep: "Sweep",
  tune: "Tuning",
  replay: "Replay",
  symmetry: "Copycat",
  profile: "Luck or skill",
  impact: "Cards",
  tournament: "Match-ups",
};

export function jobTitle({ task, game, request }: Job, games: Game[]): string {
  return `${TASK_TITLES[task]} · ${games.find(({ name }) => name === game)?.title ?? titleOf(request?.script) ?? "A script"}`;
}

export const startedAt = ({ created }: Job): string => dateAndTime(created);

export function JobBadge({ job }: { job: Job }): JSX.Element {
  return <Badge {...LOOKS[job.status]}>{label(job.status)}</Badge>;
}
