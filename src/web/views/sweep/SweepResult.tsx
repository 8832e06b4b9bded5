import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { AnsweredRow, Sweep } from "../../api/types";
import { Card } from "../../components/Card";
import { type Option, Select } from "../../components/inputs";
import { figure } from "../../format";
import { aimOf } from "../../report/aim";
import { fairCountText, isFair } from "../../report/badges";
import { Warnings } from "../../report/Warnings";
import { changeEdits } from "../../state/request";
import { useWorkbench } from "../../state/workbench";
import { HeatMap } from "./HeatMap";
import { metricsOf } from "./metrics";
import { RowTable } from "./RowTable";
import { SweepLine } from "./SweepLine";

/** As many as a direct request can have. A job may have far more than a page should hold. */
const MOST_ROWS = 2000;

export function SweepResult({ sweep }: { sweep: Sweep }): JSX.Element {
  const { address, edit, link, game } = useWorkbench();
  const rows = useMemo(() => sweep.rows.slice(0, MOST_ROWS), [sweep]);
  const answered = useMemo(() => rows.filter((row): row is AnsweredRow => !row.error), [rows]);
  const metrics = useMemo(() => metricsOf(answered, game), [answered, game]);
  const metric =
    metrics.find(({ name }) => name === address.get("show")) ??
    metrics.find(({ name }) => name === `${aimOf(answered[0] ?? {})}.mean`) ??
    metrics[0];
  const [first, second, ...others] = sweep.varied;
  // A job may come from elsewhere, with more axes than a chart has, or with variants that lie on none.
  const liesOnAxes =
    others.length === 0 && rows.every(({ changes }) => Object.keys(changes).length === sweep.varied.length);
  const drawn = metric !== undefined && first !== undefined && liesOnAxes;
  const isGrid = drawn && second !== undefined;

  const linkTo = (row: AnsweredRow): string => link({ ...changeEdits(game, row.changes), view: undefined });
  const judged = metrics.some(({ band }) => band);
  const fairCount = answered.filter((row) => isFair(row.verdict)).length;
  const options = metrics.map(({ name, title }): Option => [name, title]);
  const chooser = metric && (
    <label class="inline-label">
      Show
      <Select options={options} value={metric.name} onText={(show) => edit({ show })} />
    </label>
  );
  return (
    <>
      <Warnings reply={sweep} />
      {sweep.rows.length > rows.length && (
        <p class="muted">
          These are the first {figure(rows.length)} of {figure(sweep.rows.length)} rows. The CSV has them all.
        </p>
      )}
      {drawn && (
        <Card title={judged ? fairCountText(fairCount, answered) : metric.title} note={chooser}>
          {isGrid ? (
            <HeatMap down={first} across={second} rows={rows} metric={metric} linkTo={linkTo} />
          ) : (
            <SweepLine name={first} rows={answered} metric={metric} linkTo={linkTo} />
          )}
        </Card>
      )}
      {!isGrid && (
        <Card title="Every row">
          <RowTable varied={sweep.varied} rows={rows} metrics={metrics} linkTo={linkTo} />
        </Card>
      )}
    </>
  );
}
