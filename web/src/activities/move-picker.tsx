// The legal moves as buttons, and a box for a move that is not among them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ShownMove } from "../engine/protocol";
import { withCommas } from "./heaps";

/** More buttons than this are a wall, so the rest wait to be asked for. */
const MAX_FIRST_SHOWN = 16;

/** What a move leaves is left off its button if it has more characters than this. */
const MAX_LEAVES_LENGTH = 12;

interface Props {
  moves: ShownMove[];
  complete: boolean;
  hinted: ShownMove | null;
  onMove: (typed: string) => void;
}

/** The line that makes a move in a match. */
export function lineOf(move: ShownMove): string {
  return move.in_full ?? move.typed;
}

export function MovePicker({ moves, complete, hinted, onMove }: Props): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const isLong = moves.length > MAX_FIRST_SHOWN;
  const listed = showsAll ? moves : moves.slice(0, MAX_FIRST_SHOWN);
  const isHinted = (move: ShownMove): boolean => hinted !== null && lineOf(move) === lineOf(hinted);
  const shown = hinted && !listed.some(isHinted) ? [...listed, hinted] : listed;
  return (
    <>
      <div class="moves" role="group" aria-label="Your moves">
        {shown.map((move, index) => (
          <button
            key={`${index} ${move.typed}`}
            type="button"
            data-hinted={isHinted(move)}
            onClick={() => onMove(lineOf(move))}
          >
            <MoveLabel move={move} />
            {isHinted(move) && <span class="move-tag"> hint</span>}
          </button>
        ))}
      </div>
      {isLong && (
        <button type="button" class="moves-more" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show ${moves.length - MAX_FIRST_SHOWN} more`}
        </button>
      )}
      {(isLong || !complete) && <MoveBox complete={complete} example={moves[0]} onMove={onMove} />}
    </>
  );
}

/** A move is typed as `3` or `to 2 5`, either of which follows its heap and a colon if there are several heaps. */
function MoveLabel({ move }: { move: ShownMove }): JSX.Element {
  const prefix = `${move.heap}: `;
  const namesHeap = move.typed.startsWith(prefix);
  const action = namesHeap ? move.typed.slice(prefix.length) : move.typed;
  if (action.startsWith("to ")) {
    return (
      <>
        <strong>Leave {withCommas(move.leaves)}</strong> {namesHeap && <small>in place of {move.heap}</small>}
      </>
    );
  }
  const leaves = move.leaves.length > MAX_LEAVES_LENGTH ? "" : `leaves ${move.leaves}`;
  return (
    <>
      <strong>Take {action}</strong> <small>{namesHeap ? `from ${move.heap}` : leaves}</small>
    </>
  );
}

interface BoxProps {
  complete: boolean;
  example: ShownMove | undefined;
  onMove: (typed: string) => void;
}

function MoveBox({ complete, example, onMove }: BoxProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    onMove(typed);
    setTyped("");
  };
  return (
    <form class="move-box" onSubmit={submit}>
      <label class="field">
        <span class="muted">{complete ? "Or type a move" : "Not every move may be listed. Type a move"}</span>
        <input
          type="text"
          value={typed}
          placeholder={example && `such as ${example.typed}`}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button type="submit">Move</button>
    </form>
  );
}
