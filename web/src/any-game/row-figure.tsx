// The values of a game whose input is one number, as a picture and as numbers.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Quantity, Value } from "../engine/protocol";
import { Figure, readingOf } from "./figure";
import { Legend, outcomeWord, Plot } from "./plot";
import { useWidth } from "./use-width";

/** These are in pixels, and decide how many heaps the strip has room for. */
const STRIP_HEADING_WIDTH = 54;
const STRIP_CELL_PADDING = 10;
const STRIP_CHARACTER_WIDTH = 10;

interface Props {
  /** These start with the value of the heap `first`. */
  values: Value[];
  first: number;
  name: string;
  of: Quantity;
  isMisere: boolean;
}

export function RowFigure({ isMisere, ...table }: Props): JSX.Element {
  const { values, first, name, of } = table;
  const [heap, setHeap] = useState(first);
  const [frame, width] = useWidth();
  const reading = readingOf([name], [heap], values[heap - first] ?? null, of);
  return (
    <Figure reading={reading} legend={<Legend />} of={of} isMisere={isMisere}>
      <div ref={frame}>
        {width > 0 && (
          <>
            <Plot {...table} width={width} heap={heap} reading={reading} onPoint={setHeap} />
            <Strip {...table} width={width} heap={heap} />
          </>
        )}
      </div>
    </Figure>
  );
}

interface StripProps extends Omit<Props, "isMisere"> {
  width: number;
  heap: number;
}

/** The stretch of the table that holds the chosen heap. It turns like a page, so its numbers keep still. */
function Strip({ values, first, name, of, width, heap }: StripProps): JSX.Element {
  const characters = Math.max(String(values.length).length, of === "outcome" ? "loss".length : 0);
  const cellWidth = STRIP_CELL_PADDING + STRIP_CHARACTER_WIDTH * characters;
  const count = Math.max(Math.floor((width - STRIP_HEADING_WIDTH) / cellWidth), 1);
  const pageStart = heap - first - ((heap - first) % count);
  const start = Math.max(Math.min(pageStart, values.length - count), 0);
  const cells = values.slice(start, start + count).map((value, index) => ({ n: first + start + index, value }));
  return (
    <table class="strip" aria-label="Values near the chosen heap">
      <tbody>
        <tr>
          <th scope="row">{name}</th>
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
              {value !== null && (of === "grundy" ? value : outcomeWord(value))}
            </td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}
