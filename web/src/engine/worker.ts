// Runs the engine away from the page's own thread, one question at a time.

import start, { ask } from "../../generated/engine.js";
import type { FromWorker, ToWorker } from "./messages";

function send(message: FromWorker): void {
  self.postMessage(message);
}

/** The engine calls this by its global name. */
function reportProgress(task: string, done: number, total: number | undefined): void {
  send({ kind: "progress", progress: { task, done, total: total ?? null } });
}

async function answer({ engine, request }: ToWorker): Promise<void> {
  try {
    // Only the first call starts anything.
    await start({ module_or_path: engine });
    send({ kind: "replied", reply: ask(request) });
  } catch (error) {
    send({ kind: "crashed", cause: String(error) });
  }
}

Object.assign(self, { reportProgress });
self.onmessage = (event: MessageEvent<ToWorker>) => void answer(event.data);
self.onmessageerror = () => send({ kind: "crashed", cause: "the question did not reach it" });
