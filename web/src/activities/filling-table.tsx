import type { JSX } from "preact";

import type { WorkingStep } from "../engine/protocol";

/** The table as it stands once the row at `current` is filled, with the rows that it looked up marked. */
export function FillingTable({ rows, current }: { rows: WorkingStep[]; current: number }): JSX.Element {
  const { heap, looks_at } = rows[current]!;
  return (
    <ol class="filling">
      {rows.map((row, index) => {
        const value = row.wins ? "win" : "loss";
        const isFilled = index <= current;
        const isLookedUp = looks_at.includes(row.heap);
        return (
          <li
            key={row.heap}
            data-value={isFilled ? value : "empty"}
            data-looked-up={isLookedUp}
            aria-current={index === current ? "step" : undefined}
          >
            <strong>{row.heap}</strong> <small>{isFilled ? value : "?"}</small>
            {isLookedUp && <span class="move-tag"> take {heap - row.heap}</span>}
          </li>
        );
      })}
    </ol>
  );
}
