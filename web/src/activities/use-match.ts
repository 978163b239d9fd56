// Keeps a match in step with the link. Only a move that the engine has accepted is written there.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { setFields, useField } from "../address";
import type { GameChoice, MatchEvent, Questions } from "../engine/protocol";
import { type Asked, useAnswer } from "../engine/use-answer";

/** This stands between the moves in a link. A comma may be part of a number. */
const SEPARATOR = ";";

type State = Questions["match"]["answer"];

interface Setup {
  game: GameChoice | undefined;
  heaps: string;
  second: boolean;
}

export interface Match {
  /** The board stays as it was while a move is worked out. It is null until a new match has begun. */
  state: State | null;
  /** The engine's reply to a line that made no move: a hint, a refusal or help. */
  reply: MatchEvent | null;
  /** The question that is at work, has failed or was stopped. */
  unsettled: Asked<"match"> | null;
  isBusy: boolean;
  hasMoved: boolean;
  /** Sends anything that a player may type. */
  send: (line: string) => void;
  undo: () => void;
  restart: () => void;
}

export function useMatch(setup: Setup): Match {
  const [moves] = useField("moves", "");
  const lines = moves.split(SEPARATOR).filter(Boolean);
  const setupKey = JSON.stringify(setup);
  const turnKey = JSON.stringify([setup, moves]);

  const played = useAnswer({ kind: "match", ...setup, lines });
  const latest = useRef<{ setupKey: string; state: State } | null>(null);
  if (played.state === "answered") {
    latest.current = { setupKey, state: played.answer };
  } else if (played.state !== "working" || latest.current?.setupKey !== setupKey) {
    latest.current = null;
  }

  const [sent, setSent] = useState<{ turnKey: string; line: string } | null>(null);
  const line = sent?.turnKey === turnKey ? sent.line : null;
  const tried = useAnswer(line === null ? null : { kind: "match", ...setup, lines: [...lines, line] });
  const hasReplied = played.state === "answered" && tried.state === "answered";
  const reply = (hasReplied && tried.answer.events[played.answer.events.length]) || null;

  const keep = (kept: string[]): void => {
    setSent(null);
    setFields({ moves: kept.join(SEPARATOR) || null });
  };
  const undo = (): void => keep(lines.slice(0, -1));
  const restart = (): void => keep([]);
  const changes: Partial<Record<MatchEvent["kind"], () => void>> = {
    moved: () => keep([...lines, line ?? ""]),
    undone: undo,
    quit: restart,
  };
  const change = reply ? changes[reply.kind] : undefined;
  useLayoutEffect(() => change?.());

  const send = (typed: string): void => {
    // A click on a board that is out of date would be played on another position.
    if (played.state === "answered") {
      setSent({ turnKey, line: typed.replaceAll(SEPARATOR, " ").trim() });
    }
  };

  const unsettled = [played, tried].find(({ state }) => state !== "answered" && state !== "idle") ?? null;
  return {
    state: latest.current?.state ?? null,
    reply: change ? null : reply,
    unsettled,
    isBusy: unsettled?.state === "working" || Boolean(change),
    hasMoved: lines.length > 0,
    send,
    undo,
    restart,
  };
}
