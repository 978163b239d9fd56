// The values of the first heaps, as a picture and as numbers.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { useField } from "../address";
import type { GameChoice, Quantity } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { BasisBadge } from "../parts/basis";
import { Choice } from "../parts/choice";
import { Downloads } from "./downloads";
import { QUANTITIES, useQuantity } from "./fields";
import { Legend, outcomeWord, Plot } from "./plot";
import { PlacedAnswer } from "./remarks";
import { TextBox } from "./text-box";
import { useWidth } from "./use-width";

/** In milliseconds. */
const TYPING_DELAY = 150;

/** These are in pixels, and decide how many heaps the strip has room for. */
const STRIP_HEADING_WIDTH = 54;
const STRIP_CELL_PADDING = 10;
const STRIP_CHARACTER_WIDTH = 10;

const DEFINITION = "The Grundy value of n is the smallest value that no move from n leads to.";
const MISERE_DEFINITION = `${DEFINITION} In misère play, a heap with no move has the value 1.`;

export function Values({ game }: { game: GameChoice }): JSX.Element {
  // In misère play, Grundy values do not tell who wins a sum, so they are not what is shown first.
  const [of, setOf] = useQuantity(game.misere ? "outcome" : "grundy");
  const [to, setTo] = useField("to", "100");
  const asked = useAnswer({ kind: "table", game, of, to }, { delay: TYPING_DELAY });
  return (
    <div class="stack">
      <div class="controls values-controls">
        <Choice label="Show" options={QUANTITIES} chosen={of} onChoose={setOf} />
        <TextBox label="Up to" text={to} onType={(text) => setTo(text, "replace")} />
      </div>
      <PlacedAnswer asked={asked}>
        {({ values }) =>
          values.length === 0 ? (
            <p class="muted">The table starts at 1, so there is nothing to show.</p>
          ) : (
            <div class="stack">
              <Figure values={values} of={of} isMisere={game.misere ?? false} />
              <Downloads game={game} of={of} to={to} />
            </div>
          )
        }
      </PlacedAnswer>
    </div>
  );
}

/** `values` starts with that of heap 1. */
function Figure({ values, of, isMisere }: { values: number[]; of: Quantity; isMisere: boolean }): JSX.Element {
  const [heap, setHeap] = useState(1);
  const [frame, width] = useWidth();
  const value = values[heap - 1] ?? 0;
  const outcome = `the first player ${value === 0 ? "loses" : "wins"}`;
  const reading = `n = ${heap}: ${of === "grundy" ? `Grundy value ${value}, ${outcome}` : outcome}`;
  return (
    <figure class="card figure">
      <div class="figure-heading">
        <p class="reading">{reading}</p>
        <BasisBadge basis="computed" />
      </div>
      <div ref={frame}>
        {width > 0 && (
          <>
            <Plot values={values} of={of} width={width} heap={heap} reading={reading} onPoint={setHeap} />
            <Strip values={values} of={of} width={width} heap={heap} />
          </>
        )}
      </div>
      <figcaption class="caption">
        <Legend />
        <span>Point at the picture, tap it, or use the arrow keys.</span>
        {of === "grundy" && <span>{isMisere ? MISERE_DEFINITION : DEFINITION}</span>}
      </figcaption>
    </figure>
  );
}

interface StripProps {
  values: number[];
  of: Quantity;
  width: number;
  heap: number;
}

/** The stretch of the table that holds the chosen heap. It turns like a page, so its numbers keep still. */
function Strip({ values, of, width, heap }: StripProps): JSX.Element {
  const characters = Math.max(String(values.length).length, of === "outcome" ? "loss".length : 0);
  const cellWidth = STRIP_CELL_PADDING + STRIP_CHARACTER_WIDTH * characters;
  const count = Math.max(Math.floor((width - STRIP_HEADING_WIDTH) / cellWidth), 1);
  const pageStart = heap - 1 - ((heap - 1) % count);
  const start = Math.max(Math.min(pageStart, values.length - count), 0);
  const cells = values.slice(start, start + count).map((value, index) => ({ n: start + index + 1, value }));
  return (
    <table class="strip" aria-label="Values near the chosen heap">
      <tbody>
        <tr>
          <th scope="row">n</th>
          {cells.map(({ n }) => (
            <th key={n} scope="col" data-chosen={n === heap}>
              {n}
            </th>
          ))}
        </tr>
        <tr>
          <th scope="row">{of === "grundy" ? "value" : "result"}</th>
          {cells.map(({ n, value }) => (
            <td key={n} data-chosen={n === heap} data-lost={value === 0}>
              {of === "grundy" ? value : outcomeWord(value)}
            </td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}
