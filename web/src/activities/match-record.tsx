// What has happened in a match: its turns, and at the end its winner and its mistakes.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { MatchEvent, Player } from "../engine/protocol";
import { TextView } from "../parts/text";

type Turn = Extract<MatchEvent, { kind: "moved" }>;

interface Props {
  events: MatchEvent[];
  user: Player;
}

/** A link that was written by hand may hold an `undo`. */
function standingTurns({ events, user }: Props): Turn[] {
  const turns: Turn[] = [];
  for (const event of events) {
    if (event.kind === "moved") {
      turns.push(event);
    } else if (event.kind === "undone") {
      turns.splice(turns.findLastIndex((turn) => turn.player === user));
    }
  }
  return turns;
}

/** The events of the last ending, if the match is not under way again. */
function endingOf(events: MatchEvent[]): MatchEvent[] {
  return events.slice(events.findLastIndex(({ kind }) => kind === "moved" || kind === "undone") + 1);
}

/** The computer's answer is told beside the board too, since on a phone the list of turns is out of sight. */
export function Prompt({ events, user }: Props): JSX.Element {
  const last = standingTurns({ events, user }).at(-1);
  return (
    <div class="match-prompt muted">
      {last && <TextView text={last.text} />}
      <p>Your turn, as {user}.</p>
    </div>
  );
}

export function TurnList({ events, user }: Props): JSX.Element {
  const turns = standingTurns({ events, user });
  const mistakes = new Set(endingOf(events).flatMap((event) => (event.kind === "blunder" ? [event.turn] : [])));
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    frame.current?.scrollTo({ top: frame.current.scrollHeight });
  }, [turns.length]);

  return (
    <div class="turns">
      <h3>The game so far</h3>
      <div ref={frame} role="log" aria-label="Turns" aria-live="off" tabIndex={0}>
        {turns.length === 0 && <p class="muted">Choose a move, and the computer will answer it.</p>}
        <ol>
          {turns.map((turn, index) => (
            <li key={index} data-own={turn.player === user}>
              <TextView text={turn.text} />
              {mistakes.has(index + 1) && <span class="turn-mistake">mistake</span>}
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}

export function Ending({ events, user }: Props): JSX.Element {
  const ending = endingOf(events);
  const stop = ending.find(({ kind }) => kind === "stuck" || kind === "quit");
  const won = ending.find((event) => event.kind === "won");
  const review = ending.filter(({ kind }) => kind === "blunder" || kind === "review_stopped");
  return (
    <div class="match-ending">
      {won?.kind === "won" && (
        <div class="match-winner" data-own={won.player === user}>
          <TextView text={won.text} />
          <p>{won.player === user ? "Well played." : "Try again?"}</p>
        </div>
      )}
      {stop && <TextView text={stop.text} />}
      {won && (
        <section class="review" aria-label="Review">
          <h3>Review</h3>
          {review.length === 0 && <p>No turn gave a win away.</p>}
          {review.map((event, index) => (
            <TextView key={index} text={event.text} />
          ))}
        </section>
      )}
    </div>
  );
}
