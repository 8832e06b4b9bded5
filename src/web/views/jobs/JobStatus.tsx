import type { JSX } from "preact";
import type { Game, Job, Task } from "../../api/types";
import { Badge, type BadgeLook } from "../../components/Badge";
import { label } from "../../format";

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
  symmetry: "Mirror proof",
  profile: "Profile",
};

export function jobTitle({ task, game }: Job, games: Game[]): string {
  return `${TASK_TITLES[task]} · ${games.find(({ name }) => name === game)?.title ?? "A script"}`;
}

export const startedAt = ({ created }: Job): string =>
  new Date(created).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function JobBadge({ job }: { job: Job }): JSX.Element {
  return <Badge {...LOOKS[job.status]}>{label(job.status)}</Badge>;
}

export function JobProgress({ job }: { job: Job }): JSX.Element {
  return (
    <div class="progress">
      <progress aria-label="Progress" value={job.progress} />
      <span class="numeric">{Math.floor(100 * job.progress)}%</span>
    </div>
  );
}
