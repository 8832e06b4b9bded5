import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { LONGEST_TOKEN, token } from "../api/client";
import { FieldError } from "../components/Field";

/** Visible ASCII and inner spaces: a browser refuses to put much else in a header. */
const TOKEN_PATTERN = "\\s*[!-~]([ -~]*[!-~])?\\s*";

export function TokenForm({ onDone }: { onDone(): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [error, setError] = useState(token.read() === undefined ? undefined : "The server did not accept that token.");
  useEffect(() => input.current?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    const typed = input.current?.value.trim() ?? "";
    if (typed.length > LONGEST_TOKEN) {
      (event.currentTarget as HTMLFormElement).reset();
      return setError("That is far too long to be a token. Copy just the token, and try again.");
    }
    token.write(typed);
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
          aria-invalid={error !== undefined}
          aria-describedby="token-notes"
        />
        <div id="token-notes">
          <FieldError error={error} />
        </div>
      </div>
      <button class="primary">Continue</button>
      <p class="hint">
        With curl, put it in <code>EVENKEEL_TOKEN</code> and add <code>-H "Authorization: Bearer $EVENKEEL_TOKEN"</code>
        . A command that this page copies for you has that already.
      </p>
    </form>
  );
}
