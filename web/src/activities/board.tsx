// A position of two numbers as a piece on a board. Each square that it may move to is a button.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Board, ShownMove, Square } from "../engine/protocol";
import { ARROW_STEPS } from "../parts/arrows";
import { Scrollable } from "../parts/scrollable";
import "../styles/board.css";
import { lineOf } from "./move-picker";

/** An arrow key would rather go this many squares straight on than one to the side. */
const SIDESTEP_COST = 100;

interface Props {
  board: Board;
  hinted: ShownMove | null;
  onMove: (typed: string) => void;
}

export function BoardView({ board: { names, trail, targets }, hinted, onMove }: Props): JSX.Element {
  const squares = targets.map(({ square }) => square);
  const count = (axis: 0 | 1): number => 1 + Math.max(...[...trail, ...squares].map((square) => square[axis]));
  const [columns, rows] = [count(0), count(1)];
  // The first column and the last row hold the numbers of the axes.
  const place = ([across, up]: Square): { gridArea: string } => ({ gridArea: `${rows - up} / ${across + 2}` });

  // The board is one stop for Tab, and the arrow keys go from target to target.
  const frame = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState(0);
  const stop = Math.min(focused, targets.length - 1);
  const onKeyDown = (event: KeyboardEvent, from: Square): void => {
    const step = ARROW_STEPS[event.key];
    if (step && !event.altKey && !event.metaKey) {
      event.preventDefault();
      frame.current?.querySelectorAll("button")[nearestAhead(squares, from, step)]?.focus();
    }
  };

  // On a phone the board may be wider than its frame, and the piece must not start out of sight.
  const across = trail.at(-1)?.[0] ?? 0;
  useLayoutEffect(() => {
    const scroller = frame.current?.closest(".scrollable");
    scroller?.scrollTo({ left: (scroller.scrollWidth * (across + 3)) / (columns + 1) - scroller.clientWidth });
  }, [across, columns]);

  return (
    <div class="board-frame">
      <Scrollable label="Board">
        <div class="board" ref={frame} style={{ "--columns": columns, "--rows": rows }}>
          <div class="board-squares" />
          {Array.from({ length: columns }, (_, number) => (
            <span key={`across ${number}`} class="board-number" style={place([number, -1])} aria-hidden="true">
              {number}
            </span>
          ))}
          {Array.from({ length: rows }, (_, number) => (
            <span key={`up ${number}`} class="board-number" style={place([-1, number])} aria-hidden="true">
              {number}
            </span>
          ))}
          {trail.map((square, index) => (
            <span key={index} class={index === trail.length - 1 ? "board-piece" : "board-trace"} style={place(square)} />
          ))}
          {targets.map(({ square, made }, index) => {
            const isHinted = hinted !== null && lineOf(hinted) === lineOf(made);
            return (
              <button
                key={`${trail.length} ${made.typed}`}
                type="button"
                style={place(square)}
                tabIndex={index === stop ? 0 : -1}
                title={made.leaves}
                aria-label={`Move to ${made.leaves}${isHinted ? ", the hint" : ""}`}
                data-hinted={isHinted}
                onFocus={() => setFocused(index)}
                onKeyDown={(event) => onKeyDown(event, square)}
                onClick={() => onMove(lineOf(made))}
              />
            );
          })}
        </div>
      </Scrollable>
      <p class="board-key muted">
        <var>{names[0]}</var> runs across and <var>{names[1]}</var> up.
        {targets.length > 0 && " Choose a ring to move the piece there."}
      </p>
    </div>
  );
}

/** The index of the square that an arrow key leads to, or -1 if none lies that way. */
function nearestAhead(squares: Square[], from: Square, step: Square): number {
  const costs = squares.map((square) => {
    const [across, up] = [square[0] - from[0], square[1] - from[1]];
    const ahead = across * step[0] + up * step[1];
    const aside = Math.abs(across * step[1] + up * step[0]);
    return ahead > 0 ? ahead + SIDESTEP_COST * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}
