import type { JSX } from "preact";
import type { Option } from "../../components/inputs";
import { jsonOrText } from "../../state/values";

interface Props {
  legend: string;
  options: Option[];
  chosen: string[];
  /** The values that are now ticked, in the order of the options. */
  onChosen(chosen: string[]): void;
}

/** Some of a list. What a link has chosen beyond the options is shown too, so that it can be taken back. */
export function Checks({ legend, options, chosen, onChosen }: Props): JSX.Element {
  const strays = chosen.filter((value) => !options.some(([listed]) => listed === value));
  const all = [...options, ...strays.map((value): Option => [value, value])];
  const flip = (flipped: string): void =>
    onChosen(all.map(([value]) => value).filter((value) => chosen.includes(value) !== (value === flipped)));
  return (
    <fieldset class="checks">
      <legend>{legend}</legend>
      <div>
        {all.map(([value, text]) => (
          <label key={value}>
            <input type="checkbox" checked={chosen.includes(value)} onChange={() => flip(value)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** A list as the address holds it. */
export const listText = (list: string[]): string | undefined => (list.length > 0 ? JSON.stringify(list) : undefined);

export const listFrom = (text: string | undefined): string[] => (text ? [jsonOrText(text)].flat().map(String) : []);
