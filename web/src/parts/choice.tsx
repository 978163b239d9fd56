import type { JSX } from "preact";
import { useId } from "preact/hooks";

import "../styles/parts.css";

interface Props<Id extends string> {
  label: string;
  options: readonly { id: Id; title: string }[];
  chosen: string;
  onChoose: (id: Id) => void;
}

/** A few options side by side. They are real radio buttons, so the browser supplies the keyboard's behaviour. */
export function Choice<Id extends string>({ label, options, chosen, onChoose }: Props<Id>): JSX.Element {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-labelledby={name}>
      <span class="choice-label" id={name}>
        {label}
      </span>
      <div class="choice-options">
        {options.map((option) => (
          <label key={option.id}>
            <input type="radio" name={name} checked={option.id === chosen} onChange={() => onChoose(option.id)} />
            <span>{option.title}</span>
          </label>
        ))}
      </div>
    </div>
  );
}
