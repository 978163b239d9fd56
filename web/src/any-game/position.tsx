// The box for heaps, and the verdict on them. The reasons are folded away, which leaves room for the picture.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { setFields } from "../address";
import type { GameChoice, Shape } from "../engine/protocol";
import type { Asked } from "../engine/use-answer";
import { TextView } from "../parts/text";
import { PlayedOut, VerdictView } from "../parts/verdict";
import { PlacedAnswer } from "./remarks";

interface Props {
  game: GameChoice;
  shape: Shape;
  heaps: string;
  /** It is idle while the game has a mistake. */
  verdict: Asked<"verdict">;
}

function helpFor({ has_header, input_names: names }: Shape): string {
  if (names.length > 1) {
    return `Type ${names.join(" ")}, or (${names.join(", ")})`;
  }
  return has_header ? `Type ${names.join("")}` : "One, or several: 3 5 8";
}

export function Position({ game, shape, heaps, verdict }: Props): JSX.Element {
  const [showsReasons, setShowsReasons] = useState(false);
  return (
    <section class="card position" aria-label="Verdict">
      <div class="heaps-box">
        <label for="heaps">{shape.has_header ? "Position" : "Heaps"}</label>
        <input
          id="heaps"
          type="text"
          value={heaps}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-describedby="heaps-help"
          onInput={(event) => setFields({ n: event.currentTarget.value, moves: null }, "replace")}
        />
        <p class="caption" id="heaps-help">
          {helpFor(shape)}
        </p>
      </div>
      <div class="position-verdict" aria-live="polite">
        {verdict.state === "idle" && <p class="muted">Fix the error in the game to see who wins.</p>}
        <PlacedAnswer asked={verdict}>
          {(answer) => (
            <>
              <VerdictView answer={{ ...answer, text: { blocks: answer.text.blocks.slice(0, 1) } }} />
              <details open={showsReasons} onToggle={(event) => setShowsReasons(event.currentTarget.open)}>
                <summary>Why?</summary>
                <TextView text={{ blocks: answer.text.blocks.slice(1) }} />
                <PlayedOut game={game} heaps={heaps} />
              </details>
            </>
          )}
        </PlacedAnswer>
      </div>
    </section>
  );
}
