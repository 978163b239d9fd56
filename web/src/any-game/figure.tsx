// The frame of a picture of values: the reading of the chosen input above it, and its key below.

import type { ComponentChildren, JSX } from "preact";

import type { Quantity, Value } from "../engine/protocol";
import { BasisBadge } from "../parts/basis";

const DEFINITION = "The Grundy value of a position is the smallest value that no move from it leads to.";
const MISERE_DEFINITION = `${DEFINITION} In misère play, a position with no move has the value 1.`;

/** An input as in `a = 3, b = 5`. */
export function namedInput(names: string[], input: (number | string)[]): string {
  return input.map((number, index) => `${names[index]} = ${number}`).join(", ");
}

/** One entry of a table, spelt out. */
export function readingOf(names: string[], input: number[], value: Value, of: Quantity): string {
  const place = namedInput(names, input);
  if (value === null) {
    return `${place}: not an input of this game`;
  }
  const outcome = `the first player ${value === 0 ? "loses" : "wins"}`;
  return `${place}: ${of === "grundy" ? `Grundy value ${value}, ${outcome}` : outcome}`;
}

interface Props {
  reading: string;
  /** A picture that is not a slider cannot tell a screen reader its own value. */
  announcesReading?: boolean;
  legend: JSX.Element;
  of: Quantity;
  isMisere: boolean;
  children: ComponentChildren;
}

export function Figure({ reading, announcesReading, legend, of, isMisere, children }: Props): JSX.Element {
  return (
    <figure class="card figure">
      <div class="figure-heading">
        <p class="reading" aria-live={announcesReading ? "polite" : undefined}>
          {reading}
        </p>
        <BasisBadge basis="computed" />
      </div>
      {children}
      <figcaption class="caption">
        {legend}
        <span>Point at the picture, tap it, or use the arrow keys.</span>
        {of === "grundy" && <span>{isMisere ? MISERE_DEFINITION : DEFINITION}</span>}
      </figcaption>
    </figure>
  );
}
