// The failures that the engine cannot report itself.

import type { Failure } from "./protocol";

export const NOT_LOADED: Failure = {
  kind: "internal",
  message: "the engine could not be loaded",
  hint: "check the connection and try again; the browser must allow WebAssembly",
  place: null,
};

export function crashed(cause: string): Failure {
  return {
    kind: "internal",
    message: `the engine crashed (${cause})`,
    hint: "it may have run out of memory; try again, or try a smaller heap or a simpler rule",
    place: null,
  };
}

export function overdue(seconds: number): Failure {
  return {
    kind: "limit",
    message: `the engine gave no answer in ${seconds} seconds, and was stopped`,
    hint: "try a smaller heap or a simpler rule",
    place: null,
  };
}
