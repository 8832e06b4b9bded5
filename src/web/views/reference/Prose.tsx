import type { JSX } from "preact";

/** The spec's descriptions use two things of Markdown: paragraphs, and code between backticks. */
export function Prose({ text }: { text: string | undefined }): JSX.Element {
  const paragraphs = text?.trim().split(/\n\s*\n/) ?? [];
  return (
    <>
      {paragraphs.map((paragraph) => (
        <p key={paragraph}>
          {paragraph.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
        </p>
      ))}
    </>
  );
}
