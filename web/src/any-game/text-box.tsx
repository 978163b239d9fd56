import type { JSX } from "preact";

interface Props {
  label: string;
  text: string;
  example?: string;
  onType: (text: string) => void;
}

/** A labelled line for numbers or code, which the browser must not correct. */
export function TextBox({ label, text, example, onType }: Props): JSX.Element {
  return (
    <label class="field text-box">
      <span class="caption">{label}</span>
      <input
        type="text"
        value={text}
        placeholder={example}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onType(event.currentTarget.value)}
      />
    </label>
  );
}
