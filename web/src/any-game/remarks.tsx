// Errors and notes, with the part of the rule, constant or formula that they are about.

import type { ComponentProps, JSX } from "preact";

import type { Remark } from "../engine/protocol";
import { Answer } from "../parts/answer";

/** An excerpt shows this many characters on each side of its place. */
const CONTEXT = 40;

export function Excerpt({ place: { text, start, end } }: { place: NonNullable<Remark["place"]> }): JSX.Element {
  return (
    <p class="excerpt">
      <code>
        {start > CONTEXT && "…"}
        {text.slice(Math.max(start - CONTEXT, 0), start)}
        {/* Something that is missing has an empty place. */}
        <mark>{text.slice(start, end) || " "}</mark>
        {text.slice(end, end + CONTEXT)}
        {end + CONTEXT < text.length && "…"}
      </code>
    </p>
  );
}

export function Note({ note }: { note: Remark }): JSX.Element {
  return (
    <div class="note" role="status">
      <p>
        <strong>Note:</strong> {note.message}
      </p>
      {note.hint && <p>{note.hint}</p>}
    </div>
  );
}

/** An answer whose failure, if it has a place, quotes that place. */
export function PlacedAnswer<Result>({ asked, children }: ComponentProps<typeof Answer<Result>>): JSX.Element {
  return (
    <div>
      <Answer asked={asked}>{children}</Answer>
      {asked.state === "failed" && asked.failure.place && <Excerpt place={asked.failure.place} />}
    </div>
  );
}
