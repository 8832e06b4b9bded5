import type { JSX } from "preact";
import type { Group, Interval, Report } from "../api/types";
import { Card } from "../components/Card";
import { Scroller } from "../components/Scroller";
import { figure, label, percent, range } from "../format";
import { lookUp } from "../state/values";
import { fineFigure } from "./aim";

interface CellProps {
  value?: number | null;
  interval?: Interval | null;
  format(value: number): string;
}

/** A figure in a table, with its interval beneath. */
export function FigureCell({ value, interval, format }: CellProps): JSX.Element {
  const isKnown = typeof value === "number";
  return (
    <td class="numeric">
      {isKnown ? format(value) : "–"}
      {isKnown && interval && format(interval[0]) !== format(interval[1]) && <small>{range(interval, format)}</small>}
    </td>
  );
}

function groupName({ value }: Group, width = 1): string {
  if (typeof value !== "number") return value === null ? "None" : label(value);
  return width > 1 ? range([value, value + width - 1], figure) : figure(value);
}

/** The report's figures, split by the outcome or by a measure. */
export function Groups({ report: { by = "", groups = [], group_width, ...report } }: { report: Report }): JSX.Element {
  const happens = (name: string): boolean => (lookUp(report.outcomes, name)?.probability ?? 0) > 0;
  const outcomes = by === "outcome" ? [] : Object.keys(report.outcomes).filter(happens);
  const measures = Object.keys(report.measures ?? {}).filter((name) => name !== by);
  const headings = [
    "Share of games",
    ...outcomes.map(label),
    ...measures.map((name) => `Mean ${name.replaceAll("_", " ")}`),
  ];
  return (
    <Card title={`Split by ${by.replaceAll("_", " ")}`}>
      <Scroller label="Split figures">
        <table class="rows">
          <thead>
            <tr>
              <th scope="col">{label(by)}</th>
              {headings.map((heading) => (
                <th key={heading} scope="col" class="numeric">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {groups.map((group) => (
              <tr key={String(group.value)}>
                <th scope="row">{groupName(group, group_width)}</th>
                <FigureCell value={group.share} interval={group.interval} format={percent} />
                {outcomes.map((name) => {
                  const chance = lookUp(group.outcomes, name);
                  return (
                    <FigureCell
                      key={name}
                      value={chance?.probability ?? 0}
                      interval={chance?.interval}
                      format={percent}
                    />
                  );
                })}
                {measures.map((name) => {
                  const measure = lookUp(group.measures, name);
                  return (
                    <FigureCell key={name} value={measure?.mean} interval={measure?.interval} format={fineFigure} />
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Card>
  );
}
