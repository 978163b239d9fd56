// Goes through a method's work on the Divisor Game, one step at a time.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { setFields, useField } from "../address";
import type { Questions } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Answer } from "../parts/answer";
import { BasisBadge } from "../parts/basis";
import { Choice } from "../parts/choice";
import "../styles/activities.css";
import { CallKey, CallTree } from "./call-tree";
import { FillingTable } from "./filling-table";

const TABLE = { id: "dp", title: "Table" } as const;
const METHODS = [TABLE, { id: "recursive", title: "Recursion" }, { id: "memo", title: "With a cache" }] as const;

type Method = (typeof METHODS)[number]["id"];

/** It is small enough to follow, and large enough for the recursion to repeat itself. */
const SMALL_NUMBER = "16";

export function Steps(): JSX.Element {
  const [heap] = useField("n", "12");
  const [chosen] = useField("method", TABLE.id);
  const method = (METHODS.find(({ id }) => id === chosen) ?? TABLE).id;
  const asked = useAnswer({ kind: "working", method, heap });
  const choose = (id: Method): void => setFields({ method: id, step: null });
  const isTooMuch = asked.state === "failed" || asked.state === "stopped";
  return (
    <div class="stack">
      <Choice label="Method" options={METHODS} chosen={method} onChoose={choose} />
      <Answer asked={asked}>{(working) => <Stepper method={method} working={working} />}</Answer>
      {isTooMuch && (
        <p>
          <button type="button" onClick={() => setFields({ n: SMALL_NUMBER, moves: null, step: null })}>
            Step through {SMALL_NUMBER} instead
          </button>
        </p>
      )}
    </div>
  );
}

function Stepper({ method, working }: { method: Method; working: Questions["working"]["answer"] }): JSX.Element {
  const { steps, complete, totals } = working;
  const [field, setField] = useField("step", "1");
  const within = (number: number): number => Math.max(1, Math.min(number, steps.length));
  const number = within(Math.trunc(Number(field)) || 1);
  const goTo = (target: number): void => setField(String(within(target)), "replace");

  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (picture.current) {
      centreCurrent(picture.current);
    }
  }, [number]);

  const onKeyDown = (event: KeyboardEvent): void => {
    // A presenter's remote control sends Page Up and Page Down.
    const targets: Record<string, number> = {
      ArrowLeft: number - 1,
      ArrowRight: number + 1,
      PageUp: number - 1,
      PageDown: number + 1,
      Home: 1,
      End: steps.length,
    };
    const target = targets[event.key];
    // With Alt or Command, an arrow is the browser's back or forward.
    if (target !== undefined && !event.altKey && !event.metaKey) {
      event.preventDefault();
      goTo(target);
    }
  };

  const step = steps[number - 1];
  if (!step) {
    return <p class="muted">There is nothing to work out for this number.</p>;
  }
  return (
    <div class="card stack stepper" onKeyDown={onKeyDown}>
      <div class="stepper-controls">
        <button type="button" aria-disabled={number === 1} onClick={() => goTo(number - 1)}>
          Back
        </button>
        <button type="button" class="primary" aria-disabled={number === steps.length} onClick={() => goTo(number + 1)}>
          Next
        </button>
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={steps.length}
          value={number}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        <p class="muted">
          Step {number} of {steps.length}
        </p>
      </div>
      <p class="stepper-caption" role="status">
        {step.text}
      </p>
      <div class="stepper-picture" ref={picture} role="group" aria-label="The work so far" tabIndex={0}>
        {method === "dp" ? (
          <FillingTable rows={steps} current={number - 1} />
        ) : (
          <CallTree calls={steps} current={number - 1} />
        )}
      </div>
      {method !== "dp" && <CallKey hasCache={method === "memo"} />}
      <div class="row stepper-totals">
        <BasisBadge basis="computed" />
        <p class="muted">
          {!complete && "Only the start of the work is shown. "}
          {totals}
        </p>
      </div>
    </div>
  );
}

/** Only the frame scrolls. `scrollIntoView` would move the page too, and the buttons from under the pointer. */
function centreCurrent(frame: HTMLElement): void {
  const current = frame.querySelector('[aria-current="step"]')?.getBoundingClientRect();
  if (current) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    frame.scrollBy(
      current.left + current.width / 2 - (left + width / 2),
      current.top + current.height / 2 - (top + height / 2),
    );
  }
}
