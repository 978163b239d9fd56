import type { JSX } from "preact";

import type { Basis } from "../engine/protocol";
import "../styles/parts.css";

/** Each basis has a shape of its own, so that colour is never needed: a grid, a tick, a question mark. */
const SHAPES: Record<Basis, string> = {
  computed: "M2.5 2.5h11v11h-11zM8 2.5v11M2.5 8h11",
  proved: "M2.5 8.5l3.7 3.7 7.3-8.4",
  conjectured: "M4.8 5.2a3.2 3.2 0 1 1 4.7 2.8c-1 .6-1.5 1.1-1.5 2.3M8 13.7v.1",
};

export function BasisBadge({ basis }: { basis: Basis }): JSX.Element {
  return (
    <span class="basis" data-basis={basis}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={SHAPES[basis]} />
      </svg>
      {basis}
    </span>
  );
}
