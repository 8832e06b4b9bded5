// A table of links rather than a drawing, so that a keyboard and a screen reader reach every cell.
import type { JSX } from "preact";
import type { AnsweredRow, Row } from "../../api/types";
import { Icon } from "../../components/Icon";
import { Scroller } from "../../components/Scroller";
import { isFair, methodText, verdictText } from "../../report/badges";
import { changeText } from "../../report/spoken";
import { useWorkbench } from "../../state/workbench";
import { pathLabel, problemDetail } from "../../words";
import type { Metric } from "./metrics";

interface Props {
  down: string;
  across: string;
  rows: Row[];
  metric: Metric;
  linkTo(row: AnsweredRow): string;
}

/** The deepest shades, on which the text can still be read: for values above zero, and for a lead below it. */
const SHADES = ["var(--heat-1)", "var(--heat-2)"];

function shader(metric: Metric, values: number[]): (value: number) => string {
  const low = metric.band ? 0 : Math.min(...values);
  const span = Math.max(...values.map((value) => Math.abs(value - low))) || 1;
  return (value) => {
    const colour = SHADES[metric.poles && value < 0 ? 1 : 0];
    return `color-mix(in oklab, ${colour} ${(100 * Math.abs(value - low)) / span}%, var(--surface))`;
  };
}

const isUndecided = (row: Row): boolean => !row.error && row.verdict.status === "undecided" && !row.verdict.warning;

interface CellProps extends Pick<Props, "metric" | "linkTo"> {
  row?: Row;
  shade(value: number): string;
}

function Cell({ row, metric, shade, linkTo }: CellProps): JSX.Element {
  const { game } = useWorkbench();
  if (!row) return <td />;
  if (row.error)
    return (
      <td class="impossible" title={problemDetail(row.error, game)}>
        <Icon name="cross" />
        <span class="visually-hidden">{problemDetail(row.error, game)}</span>
      </td>
    );
  const value = metric.value(row);
  const fair = isFair(row.verdict);
  return (
    <td
      class={fair ? "fair" : isUndecided(row) ? "undecided" : undefined}
      style={{ background: value === undefined ? undefined : shade(value) }}
    >
      <a href={linkTo(row)} title={`${verdictText(row.verdict)}. ${methodText(row)}.`}>
        {fair && <Icon name="check" />}
        {isUndecided(row) && <Icon name="query" />}
        {row.verdict.warning && <Icon name="warning" />}
        {value === undefined ? "none" : (row.method === "simulation" ? "≈" : "") + metric.format(value)}
      </a>
    </td>
  );
}

function Key({ metric: { poles }, rows }: Pick<Props, "metric" | "rows">): JSX.Element {
  return (
    <ul class="key">
      {poles?.map((side, index) => (
        <li key={side}>
          <span class="swatch" style={{ background: SHADES[index] }} />
          {index === 0 ? "+" : "−"} {side} ahead
        </li>
      ))}
      <li>
        <Icon name="check" /> fair
      </li>
      {rows.some(isUndecided) && (
        <li>
          <Icon name="query" /> too close to call
        </li>
      )}
      {rows.some((row) => !row.error && row.verdict.warning) && (
        <li>
          <Icon name="warning" /> a forced win
        </li>
      )}
      {rows.some((row) => !row.error && row.method === "simulation") && <li>≈ simulated</li>}
      {rows.some((row) => row.error) && (
        <li>
          <Icon name="cross" /> no answer
        </li>
      )}
    </ul>
  );
}

export function HeatMap({ down, across, rows, metric, linkTo }: Props): JSX.Element {
  const valuesOf = (name: string): string[] => [...new Set(rows.map((row) => changeText(name, row.changes[name])))];
  const columns = valuesOf(across);
  const byPlace = new Map(
    rows.map((row) => [JSON.stringify([down, across].map((name) => changeText(name, row.changes[name]))), row]),
  );
  // Each cell has its own as a tooltip, which a finger or a keyboard cannot open.
  const reason = rows.find((row) => row.error)?.error;
  const { game } = useWorkbench();
  const shade = shader(
    metric,
    rows.flatMap((row) => (row.error ? [] : (metric.value(row) ?? []))),
  );
  return (
    <>
      <Scroller label="Heat map">
        <table class="heat-map">
          <thead>
            <tr>
              <th rowSpan={2} scope="col" class="axis">
                {pathLabel(down)}
              </th>
              <th colSpan={columns.length} scope="colgroup" class="axis">
                {pathLabel(across)}
              </th>
            </tr>
            <tr>
              {columns.map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {valuesOf(down).map((line) => (
              <tr key={line}>
                <th scope="row">{line}</th>
                {columns.map((column) => (
                  <Cell
                    key={column}
                    row={byPlace.get(JSON.stringify([line, column]))}
                    metric={metric}
                    shade={shade}
                    linkTo={linkTo}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <Key metric={metric} rows={rows} />
      {reason && <p class="muted after-bars">The first case with no answer: {problemDetail(reason, game)}</p>}
    </>
  );
}
