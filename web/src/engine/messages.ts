// What passes between the page and a worker.

import type { Progress } from "./protocol";

export interface ToWorker {
  engine: WebAssembly.Module;
  /** A request in JSON. */
  request: string;
}

export type FromWorker =
  | { kind: "progress"; progress: Progress }
  | { kind: "replied"; reply: string }
  | { kind: "crashed"; cause: string };
