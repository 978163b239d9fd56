// Asks the engine a question.

import engineAddress from "../../generated/engine_bg.wasm?url";
import { NOT_LOADED } from "./failures";
import { submit } from "./pool";
import type { Kind, Progress, Reply, Request } from "./protocol";
import type { Ending } from "./runner";

const SLOW_KINDS: Kind[] = ["law", "check", "program", "played_out", "table_file", "picture_file"];

export interface AskOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The engine is compiled once for all workers, as soon as the page opens. It is null if that failed. */
let compiled = compile();

async function compile(): Promise<WebAssembly.Module | null> {
  try {
    // Compiling from the stream would need a media type that not every host sends.
    const response = await fetch(engineAddress);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    console.error(error);
    return null;
  }
}

/** If an earlier try has failed, the questions that come after it share one new try. */
async function loadEngine(): Promise<WebAssembly.Module | null> {
  const earlier = compiled;
  const engine = await earlier;
  if (engine) {
    return engine;
  }
  if (compiled === earlier) {
    compiled = compile();
  }
  return compiled;
}

/** A failure is a reply too: the promise is rejected only if the signal aborts it. */
export async function ask<K extends Kind>(request: Request<K>, options: AskOptions = {}): Promise<Reply<K>> {
  const { signal, onProgress } = options;
  const engine = await loadEngine();
  signal?.throwIfAborted();
  if (!engine) {
    return { failure: NOT_LOADED };
  }
  const ending = await new Promise<Ending>((resolve) => {
    signal?.addEventListener("abort", () => resolve({ kind: "stopped" }));
    submit({
      engine,
      request: JSON.stringify(request),
      game: JSON.stringify(request.game ?? {}),
      slow: SLOW_KINDS.includes(request.kind),
      signal,
      onProgress: (progress) => {
        if (!signal?.aborted) {
          onProgress?.(progress);
        }
      },
      onEnd: resolve,
    });
  });
  switch (ending.kind) {
    case "replied":
      return JSON.parse(ending.reply) as Reply<K>;
    case "failed":
      return { failure: ending.failure };
    case "stopped":
      throw new DOMException("The question was withdrawn.", "AbortError");
  }
}
