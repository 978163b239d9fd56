// The first page: the rule, a box for n, the verdict, and things to do with the game.

import type { JSX } from "preact";

import { Play } from "../activities/play";
import { Program } from "../activities/program";
import { Steps } from "../activities/steps";
import { setFields, useField } from "../address";
import { useAnswer } from "../engine/use-answer";
import { Answer, FailureView } from "../parts/answer";
import { Boundary } from "../parts/boundary";
import { LawView } from "../parts/law";
import { Tabs } from "../parts/tabs";
import { PlayedOut, VerdictView } from "../parts/verdict";
import "../styles/divisor.css";

const PLAY_TAB = { id: "play", title: "Play" } as const;
const TABS = [
  PLAY_TAB,
  { id: "steps", title: "Step through" },
  { id: "proof", title: "Proof" },
  { id: "solution", title: "Solution" },
] as const;

type View = (typeof TABS)[number]["id"];

/** A number with more characters than this is set in smaller type, so that more of it fits in the box. */
const MAX_LARGE_LENGTH = 10;

export function DivisorGame(): JSX.Element {
  const [heaps] = useField("n", "12");
  const [chosen] = useField("view", PLAY_TAB.id);
  const tab = TABS.find(({ id }) => id === chosen) ?? PLAY_TAB;
  const asked = useAnswer({ kind: "verdict", heaps });
  const mistake = asked.state === "failed" && asked.failure.kind === "input" ? asked.failure : null;

  // A match or a step belongs to the number that it started from.
  const type = (typed: string): void => setFields({ n: typed, moves: null, step: null }, "replace");

  return (
    <>
      <div class="opening">
        <div class="question">
          <h1>The Divisor Game</h1>
          <p class="question-rule">
            Alice and Bob take turns to subtract from <var>n</var> one of its divisors, other than <var>n</var> itself,
            and whoever cannot move loses.
          </p>
          <label class="number-box">
            <span>
              <span class="visually-hidden">Starting number </span>
              <var>n</var>
              <span aria-hidden="true"> =</span>
            </span>
            <input
              type="text"
              value={heaps}
              data-long={heaps.length > MAX_LARGE_LENGTH}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              aria-invalid={mistake !== null}
              aria-describedby="number-help"
              onInput={(event) => type(event.currentTarget.value)}
            />
          </label>
          <div id="number-help">
            {mistake ? <FailureView failure={mistake} /> : <p class="muted">Try any number, even 10^100+1.</p>}
          </div>
        </div>
        <section class="card outcome" aria-label="Verdict">
          <div aria-live="polite">
            {mistake ? (
              <p class="muted">The verdict appears here once the box holds a number.</p>
            ) : (
              <Answer asked={asked}>{(answer) => <VerdictView answer={answer} />}</Answer>
            )}
          </div>
          {!mistake && <PlayedOut heaps={heaps} />}
        </section>
      </div>
      <Tabs label="Things to do" tabs={TABS} chosen={tab.id} onChoose={(view) => setFields({ view })}>
        <h2 class="visually-hidden">{tab.title}</h2>
        <Boundary key={tab.id}>
          <Activity view={tab.id} heaps={mistake ? null : heaps} />
        </Boundary>
      </Tabs>
    </>
  );
}

/** `heaps` is null while the box holds a mistake, which is shown there and need not be repeated. */
function Activity({ view, heaps }: { view: View; heaps: string | null }): JSX.Element {
  const needsNumber = <p class="muted">Type a number in the box above to begin.</p>;
  switch (view) {
    case "play":
      return heaps === null ? needsNumber : <Play game={undefined} heaps={heaps} />;
    case "steps":
      return heaps === null ? needsNumber : <Steps />;
    case "proof":
      return <Proof />;
    case "solution":
      return <Program game={undefined} />;
  }
}

function Proof(): JSX.Element {
  const asked = useAnswer({ kind: "law", of: "outcome" });
  return <Answer asked={asked}>{(answer) => <LawView answer={answer} />}</Answer>;
}
