// The second page: a game of the visitor's choice, the verdict on some heaps, and things to do with the game.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { Play } from "../activities/play";
import { Program } from "../activities/program";
import { setFields, useField } from "../address";
import type { GameChoice, Remark, Shape } from "../engine/protocol";
import { type Asked, useAnswer } from "../engine/use-answer";
import { Answer } from "../parts/answer";
import { Boundary } from "../parts/boundary";
import { Tabs } from "../parts/tabs";
import "../styles/any-game.css";
import { exampleInput, useGame } from "./fields";
import { GameForm } from "./game-form";
import { CheckFormula, FindLaw } from "./laws";
import { Position } from "./position";
import { Values } from "./values";

const VALUES_TAB = { id: "values", title: "Values" } as const;
const TABS = [
  VALUES_TAB,
  { id: "law", title: "Law" },
  { id: "check", title: "Check" },
  { id: "play", title: "Play" },
  { id: "program", title: "Program" },
] as const;

type View = (typeof TABS)[number]["id"];

/** In milliseconds. A rule is wrong for most of the time that it is being typed, so its errors wait for a pause. */
const RULE_DELAY = 300;

const ONE_HEAP: Shape = { has_header: false, input_names: ["n"] };

export function AnyGame(): JSX.Element {
  const game = useGame();
  const [chosen] = useField("view", VALUES_TAB.id);
  const tab = TABS.find(({ id }) => id === chosen) ?? VALUES_TAB;

  // Nothing else is asked until the rule has been read, so that a mistake in it is reported once.
  const isTyped = game.rule !== undefined || Boolean(game.constants?.length || game.start || game.condition);
  const described = useAnswer({ kind: "describe", game }, { delay: isTyped ? RULE_DELAY : 0 });
  const shape = useLatestShape(described);
  const [heaps] = useField("n", exampleInput(shape));
  const verdict = useAnswer(described.state === "answered" ? { kind: "verdict", game, heaps } : null);
  const failureInPlay: Remark | null = verdict.state === "failed" ? verdict.failure : null;

  return (
    <div class="workbench">
      <div class="stack">
        <h1>Any game</h1>
        <GameForm game={game} shape={shape} described={described} failureInPlay={failureInPlay} />
      </div>
      <div class="stack">
        <Position
          game={game}
          shape={shape}
          heaps={heaps}
          verdict={described.state === "working" ? described : verdict}
        />
        <Tabs label="Things to do" tabs={TABS} chosen={tab.id} onChoose={(view) => setFields({ view })}>
          <h2 class="visually-hidden">{tab.title}</h2>
          <div class="activity">
            <Boundary key={tab.id}>
              <WhenRead described={described}>
                <Activity view={tab.id} game={game} shape={shape} heaps={heaps} />
              </WhenRead>
            </Boundary>
          </div>
        </Tabs>
      </div>
    </div>
  );
}

/** A rule that is half typed keeps the shape that it last had, so that fields do not come and go with each key. */
function useLatestShape(described: Asked<"describe">): Shape {
  const latest = useRef(ONE_HEAP);
  if (described.state === "answered") {
    latest.current = described.answer;
  }
  return latest.current;
}

function WhenRead({ described, children }: { described: Asked<"describe">; children: JSX.Element }): JSX.Element {
  if (described.state === "failed") {
    return <p class="muted">Fix the error in the game to see this.</p>;
  }
  return <Answer asked={described}>{() => children}</Answer>;
}

interface ActivityProps {
  view: View;
  game: GameChoice;
  shape: Shape;
  heaps: string;
}

function Activity({ view, game, shape, heaps }: ActivityProps): JSX.Element {
  switch (view) {
    case "values":
      return <Values game={game} names={shape.input_names} />;
    case "law":
      return <FindLaw game={game} />;
    case "check":
      return <CheckFormula game={game} names={shape.input_names} />;
    case "play":
      return <Play game={game} heaps={heaps} />;
    case "program":
      return <Program game={game} names={shape.input_names} />;
  }
}
