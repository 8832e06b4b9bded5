import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

const CONFIRMATION_MS = 1500;

interface Props {
  label: string;
  icon: IconName;
  text(): string;
}

/** Browsers withhold the clipboard on plain HTTP beyond loopback. There, it shows the text to copy by hand. */
export function CopyButton({ label, icon, text }: Props): JSX.Element {
  const [copied, setCopied] = useState(false);
  const [shown, setShown] = useState<string>();
  const dialog = useRef<HTMLDialogElement>(null);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  useEffect(() => dialog.current?.showModal(), [shown]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
    } catch {
      setShown(text());
    }
  }

  return (
    <>
      <button type="button" onClick={copy}>
        <Icon name={copied ? "check" : icon} />
        {label}
      </button>
      <span class="visually-hidden" role="status">
        {copied && "Copied"}
      </span>
      {shown !== undefined && (
        <dialog ref={dialog} aria-label={label} onClose={() => setShown(undefined)}>
          <form method="dialog" class="stack">
            <p>This browser does not let the page use the clipboard, so copy the text yourself.</p>
            <textarea
              readOnly
              rows={6}
              aria-label="Text to copy"
              value={shown}
              onFocus={(event) => event.currentTarget.select()}
            />
            <button>Close</button>
          </form>
        </dialog>
      )}
    </>
  );
}
