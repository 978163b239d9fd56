// A match against the engine. The link holds the visitor's moves, and the engine replays them.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { setFields, useField } from "../address";
import type { GameChoice, Player } from "../engine/protocol";
import { Answer } from "../parts/answer";
import { BasisBadge } from "../parts/basis";
import { TextView } from "../parts/text";
import "../styles/activities.css";
import { BoardView } from "./board";
import { withCommas } from "./heaps";
import { Ending, Prompt, TurnList } from "./match-record";
import { MovePicker } from "./move-picker";
import { type Match, useMatch } from "./use-match";

/** A position with more characters than this is set in smaller type. */
const MAX_LARGE_LENGTH = 12;

interface Props {
  game: GameChoice | undefined;
  heaps: string;
}

export function Play({ game, heaps }: Props): JSX.Element {
  const [seat] = useField("second", "0");
  const second = seat === "1";
  const match = useMatch({ game, heaps, second });
  const user: Player = second ? "Bob" : "Alice";
  const { state, reply } = match;

  // A move's button vanishes once it is played, and the keyboard must not lose its place.
  const heading = useRef<HTMLDivElement>(null);
  const lastFocused = useRef<EventTarget | null>(null);
  useLayoutEffect(() => {
    const hasVanished = lastFocused.current instanceof Node && !lastFocused.current.isConnected;
    if (hasVanished && document.activeElement === document.body) {
      lastFocused.current = null;
      heading.current?.focus({ preventScroll: true });
    }
  });

  const hinted = reply?.kind === "hinted" ? reply.best : null;
  return (
    <div class="match" aria-busy={match.isBusy} onFocusIn={(event) => (lastFocused.current = event.target)}>
      <div class="card stack">
        {state && (
          <>
            <div class="match-position" ref={heading} tabIndex={-1} aria-live="polite" aria-atomic="true">
              {state.over ? <p class="muted">The game ended at</p> : <Prompt events={state.events} user={user} />}
              <p class="match-heaps" data-long={state.position.length > MAX_LARGE_LENGTH}>
                {withCommas(state.position)}
              </p>
            </div>
            <Notices match={match} />
            {state.board && <BoardView board={state.board} hinted={hinted} onMove={match.send} />}
            {state.over && <Ending events={state.events} user={user} />}
            {!state.over && !state.board && (
              <MovePicker moves={state.moves} complete={state.moves_complete} hinted={hinted} onMove={match.send} />
            )}
          </>
        )}
        <div class="match-reply" role="status">
          {reply && <TextView text={reply.text} />}
        </div>
        {match.unsettled && <Answer asked={match.unsettled}>{() => null}</Answer>}
        <div class="row match-controls">
          <Control title="Hint" enabled={state?.over === false} act={() => match.send("hint")} />
          <Control title="Undo" enabled={match.hasMoved} act={match.undo} />
          <Control title="Restart" enabled={match.hasMoved} act={match.restart} />
          <label>
            <input
              type="checkbox"
              checked={second}
              onChange={() => setFields({ second: second ? null : "1", moves: null })}
            />
            Go second
          </label>
        </div>
      </div>
      {state && <TurnList events={state.events} user={user} />}
    </div>
  );
}

/** A truly disabled button would drop the keyboard's focus, as when the last move is undone. */
function Control({ title, enabled, act }: { title: string; enabled: boolean; act: () => void }): JSX.Element {
  return (
    <button type="button" aria-disabled={!enabled} onClick={enabled ? act : undefined}>
      {title}
    </button>
  );
}

function Notices({ match }: { match: Match }): JSX.Element {
  const events = match.state?.events ?? [];
  const conjecture = events.find((event) => event.kind === "conjectured");
  const refusal = events.find((event) => event.kind === "refused");
  return (
    <>
      {conjecture && (
        <p class="notice">
          <BasisBadge basis="conjectured" /> {conjecture.note}
        </p>
      )}
      {refusal && (
        <div class="notice">
          <p>A move in this link was skipped.</p>
          <TextView text={refusal.text} />
        </div>
      )}
    </>
  );
}
