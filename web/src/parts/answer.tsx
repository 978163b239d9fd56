// Shows a question in whichever state it is: at work, answered, failed or stopped.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Failure, Progress } from "../engine/protocol";
import "../styles/parts.css";

/** Most answers come sooner than this many milliseconds, and progress would only flash. */
const PROGRESS_DELAY = 300;

/** This is the engine's `Asked`, told by the type of its answer so that TypeScript can infer it. */
type Awaiting<Result> =
  | { state: "idle" }
  | { state: "working"; progress: Progress | null; stop: () => void }
  | { state: "answered"; answer: Result }
  | { state: "failed"; failure: Failure; retry: () => void }
  | { state: "stopped"; retry: () => void };

interface Props<Result> {
  asked: Awaiting<Result>;
  children: (answer: Result) => ComponentChildren;
}

export function Answer<Result>({ asked, children }: Props<Result>): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const settledHeight = useRef(0);
  const isWorking = asked.state === "working";

  // The last answer is gone while the next is worked out, but its room is kept so that the page does not jump.
  useLayoutEffect(() => {
    if (!isWorking && frame.current) {
      settledHeight.current = frame.current.offsetHeight;
    }
  });

  return (
    <div class="answer" ref={frame} style={{ minHeight: isWorking ? `${settledHeight.current}px` : "" }}>
      {asked.state === "working" && <Working progress={asked.progress} stop={asked.stop} />}
      {asked.state === "answered" && children(asked.answer)}
      {asked.state === "failed" && <FailureView failure={asked.failure} retry={asked.retry} />}
      {asked.state === "stopped" && (
        <div class="row">
          <p class="muted" role="status">
            Stopped.
          </p>
          <Retry retry={asked.retry} />
        </div>
      )}
    </div>
  );
}

function Working({ progress, stop }: { progress: Progress | null; stop: () => void }): JSX.Element | null {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = window.setTimeout(() => setSlow(true), PROGRESS_DELAY);
    return () => window.clearTimeout(timer);
  }, []);
  if (!isSlow) {
    return null;
  }
  return (
    <div class="working">
      <p class="muted sentence" role="status">
        {progress?.task ?? "Working"}…
      </p>
      {progress?.total ? (
        <progress key="measured" aria-label="Progress" value={progress.done} max={progress.total} />
      ) : (
        <progress key="unmeasured" aria-label="Progress" />
      )}
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

export function FailureView({ failure, retry }: { failure: Failure; retry?: () => void }): JSX.Element {
  return (
    <div class="failure" role="alert">
      <p class="failure-message">{withCode(failure.message)}</p>
      {failure.hint && <p>{withCode(failure.hint)}</p>}
      {retry && failure.kind !== "input" && <Retry retry={retry} />}
    </div>
  );
}

/** The engine's messages put what was typed, or could be, between backticks. */
function withCode(message: string): (string | JSX.Element)[] {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

function Retry({ retry }: { retry: () => void }): JSX.Element {
  return (
    <button type="button" onClick={retry}>
      Try again
    </button>
  );
}
