import type { JSX } from "preact";
import type { AnsweredRow, Row } from "../../api/types";
import { Scroller } from "../../components/Scroller";
import { methodText, VerdictBadge } from "../../report/badges";
import { changeText } from "../../report/spoken";
import { useWorkbench } from "../../state/workbench";
import { pathLabel, problemDetail } from "../../words";
import type { Metric } from "./metrics";

interface Props {
  varied: string[];
  rows: Row[];
  metrics: Metric[];
  linkTo(row: AnsweredRow): string;
}

function Figures({ row, metrics }: { row: Row; metrics: Metric[] }): JSX.Element {
  const { game } = useWorkbench();
  if (row.error)
    return (
      <td colSpan={metrics.length + 2} class="muted prose">
        {problemDetail(row.error, game)}
      </td>
    );
  const texts = metrics.map(({ value, format }) => {
    const number = value(row);
    return number === undefined ? "" : format(number);
  });
  return (
    <>
      <td>
        <VerdictBadge verdict={row.verdict} />
      </td>
      {texts.map((text, index) => (
        <td key={index} class="numeric">
          {text}
        </td>
      ))}
      <td class="muted">{methodText(row)}</td>
    </>
  );
}

export function RowTable({ varied, rows, metrics, linkTo }: Props): JSX.Element {
  const nameOf = (row: Row): string =>
    varied.map((name) => changeText(name, row.changes[name]) || "as given").join(" · ");
  const heading = varied.map(pathLabel).join(" · ");
  return (
    <Scroller label="Rows">
      <table class="rows">
        <thead>
          <tr>
            <th scope="col">{heading}</th>
            <th scope="col">Verdict</th>
            {metrics.map(({ name, title }) => (
              <th key={name} scope="col" class="numeric">
                {title}
              </th>
            ))}
            <th scope="col">Method</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row">
                {row.error ? (
                  nameOf(row)
                ) : (
                  <a href={linkTo(row)} aria-label={`Open ${heading} ${nameOf(row)}`}>
                    {nameOf(row)}
                  </a>
                )}
              </th>
              <Figures row={row} metrics={metrics} />
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
