// Who wins, how that is known, and why.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { GameChoice, Questions } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import "../styles/parts.css";
import { Answer } from "./answer";
import { BasisBadge } from "./basis";
import { TextView } from "./text";

/** A verdict with more characters than this is set in smaller type. */
const MAX_HEADLINE_LENGTH = 120;

/** In milliseconds. */
const TYPING_DELAY = 120;

interface Props {
  game?: GameChoice | undefined;
  heaps: string;
}

export function Verdict({ game, heaps }: Props): JSX.Element {
  const asked = useAnswer({ kind: "verdict", game, heaps }, { delay: TYPING_DELAY });
  return (
    <div class="stack">
      <div aria-live="polite">
        <Answer asked={asked}>{(answer) => <VerdictView answer={answer} />}</Answer>
      </div>
      {asked.state !== "failed" && <PlayedOut game={game} heaps={heaps} />}
    </div>
  );
}

export function VerdictView({ answer }: { answer: Questions["verdict"]["answer"] }): JSX.Element {
  const [first, ...reasons] = answer.text.blocks;
  const headline = first?.kind === "paragraph" ? first.content : "";
  return (
    <div class="verdict" data-wins={answer.first_player_wins}>
      <BasisBadge basis={answer.basis} />
      <p class="verdict-headline" data-long={headline.length > MAX_HEADLINE_LENGTH}>
        {headline}
      </p>
      {answer.conjecture && <p class="notice">{answer.conjecture}</p>}
      <TextView text={{ blocks: reasons }} />
    </div>
  );
}

/** This can be slow, so it is asked for only once it is unfolded. */
export function PlayedOut({ game, heaps }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const asked = useAnswer(isOpen ? { kind: "played_out", game, heaps } : null, { delay: TYPING_DELAY });
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>See it move by move</summary>
      <Answer asked={asked}>{(answer) => <TextView text={answer.text} />}</Answer>
    </details>
  );
}
