// One worker, and everything that can become of the question that it is given.

import { crashed, NOT_LOADED, overdue } from "./failures";
import type { FromWorker, ToWorker } from "./messages";
import type { Failure, Progress } from "./protocol";

/** The engine stops itself after 20 seconds. This limit is for work that never looks at the clock. */
const MAX_SECONDS = 30;

export type Ending = { kind: "replied"; reply: string } | { kind: "failed"; failure: Failure } | { kind: "stopped" };

interface Listener {
  onProgress: (progress: Progress) => void;
  onEnd: (ending: Ending) => void;
}

export class Runner {
  /** A worker that has failed or been stopped is never used again. */
  alive = true;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private listener: Listener | null = null;
  private watchdog: number | undefined;

  constructor() {
    this.worker.onmessage = (event: MessageEvent<FromWorker>) => this.receive(event.data);
    this.worker.onerror = (event: Event) => {
      // A script that could not be fetched gives a plain event.
      const failure = event instanceof ErrorEvent ? crashed(event.message) : NOT_LOADED;
      this.end({ kind: "failed", failure });
    };
  }

  get busy(): boolean {
    return this.listener !== null;
  }

  run(message: ToWorker, listener: Listener): void {
    this.listener = listener;
    const giveUp = (): void => this.end({ kind: "failed", failure: overdue(MAX_SECONDS) });
    this.watchdog = window.setTimeout(giveUp, 1000 * MAX_SECONDS);
    this.worker.postMessage(message);
  }

  /** A worker reads no message while it works, so the only way to interrupt it is to end it. */
  stop(): void {
    this.end({ kind: "stopped" });
  }

  private receive(message: FromWorker): void {
    switch (message.kind) {
      case "progress":
        return this.listener?.onProgress(message.progress);
      case "replied":
        return this.end(message);
      case "crashed":
        return this.end({ kind: "failed", failure: crashed(message.cause) });
    }
  }

  private end(ending: Ending): void {
    window.clearTimeout(this.watchdog);
    if (ending.kind !== "replied") {
      this.alive = false;
      this.worker.terminate();
    }
    const listener = this.listener;
    this.listener = null;
    listener?.onEnd(ending);
  }
}
