// A table of one thing against another, whose cells are shaded by who is ahead.
import type { JSX } from "preact";
import { Icon, type IconName } from "../../components/Icon";
import { Scroller } from "../../components/Scroller";

export interface MatrixCell {
  text: string;
  /** Its interval. */
  beneath?: string;
  /** From −1, where the column is furthest ahead, to 1. */
  lean: number;
  mark?: { icon: IconName; meaning: string };
  href?: string;
}

interface Props {
  label: string;
  down: string;
  across: string;
  rows: string[];
  columns: string[];
  cell(row: number, column: number): MatrixCell | undefined;
}

function Cell({ cell }: { cell: MatrixCell | undefined }): JSX.Element {
  if (!cell) return <td />;
  const { text, beneath, lean, mark, href } = cell;
  const depth = 100 * Math.min(1, Math.abs(lean));
  const background = `color-mix(in oklab, var(--heat-${lean < 0 ? 2 : 1}) ${depth}%, var(--sunken))`;
  const content = (
    <>
      {mark && <Icon name={mark.icon} />}
      {text}
      {mark && <span class="visually-hidden">, {mark.meaning}</span>}
      {beneath && <small>{beneath}</small>}
    </>
  );
  return (
    <td class={mark?.icon === "check" ? "fair" : undefined} style={{ background }} title={mark?.meaning}>
      {href ? <a href={href}>{content}</a> : <div>{content}</div>}
    </td>
  );
}

export function Matrix({ label, down, across, rows, columns, cell }: Props): JSX.Element {
  return (
    <Scroller label={label}>
      <table class="heat-map matrix">
        <thead>
          <tr>
            <th rowSpan={2} scope="col" class="axis">
              {down}
            </th>
            <th colSpan={columns.length} scope="colgroup" class="axis">
              {across}
            </th>
          </tr>
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((name, row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {columns.map((_, column) => (
                <Cell key={column} cell={cell(row, column)} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
