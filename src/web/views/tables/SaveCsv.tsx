import type { ComponentChildren, JSX } from "preact";
import type { Estimate } from "../../api/types";
import { saveFile } from "../../components/files";
import { Icon } from "../../components/Icon";

interface Props {
  name: string;
  text(): string;
  children?: ComponentChildren;
}

/** Saves what the page already has, where asking the server for its CSV would do all the work again. */
export function SaveCsv({ name, text, children = "Download CSV" }: Props): JSX.Element {
  return (
    <button type="button" onClick={() => saveFile(text(), `${name}.csv`)}>
      <Icon name="download" />
      {children}
    </button>
  );
}

export const estimateHeadings = (name: string): string[] => [name, `${name}, from`, `${name}, to`];

export const estimateCells = (estimate: Estimate | null | undefined): string[] =>
  [estimate?.mean, estimate?.interval?.[0], estimate?.interval?.[1]].map((value) => String(value ?? ""));
