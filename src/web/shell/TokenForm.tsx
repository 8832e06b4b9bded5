import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { token } from "../api/client";
import { FieldError } from "../components/Field";

/** Visible ASCII and inner spaces: a browser refuses to put much else in a header. */
const TOKEN_PATTERN = "\\s*[!-~]([ -~]*[!-~])?\\s*";

export function TokenForm({ onDone }: { onDone(): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const refused = token.read() !== undefined;
  useEffect(() => input.current?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    token.write(input.current?.value.trim() ?? "");
    onDone();
  }

  return (
    <form class="card stack token-form" onSubmit={submit}>
      <h1>This server needs a token</h1>
      <p class="muted">Whoever started it set one, or saw it printed. This browser will remember it.</p>
      <div class="field">
        <label for="token">Token</label>
        <input
          id="token"
          ref={input}
          type="password"
          autocomplete="current-password"
          required
          pattern={TOKEN_PATTERN}
          title="Letters, digits and punctuation from ASCII"
          defaultValue={token.read()}
          aria-invalid={refused}
          aria-describedby="token-notes"
        />
        <div id="token-notes">
          <FieldError error={refused ? "The server did not accept that token." : undefined} />
        </div>
      </div>
      <button class="primary">Continue</button>
    </form>
  );
}
