// Keeps a component supplied with the answer to its latest question, and never with an older one.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { ask } from "./client";
import type { Failure, Kind, Progress, Questions, Request } from "./protocol";

export type Asked<K extends Kind> =
  | { state: "idle" }
  | { state: "working"; progress: Progress | null; stop: () => void }
  | { state: "answered"; answer: Questions[K]["answer"] }
  | { state: "failed"; failure: Failure; retry: () => void }
  | { state: "stopped"; retry: () => void };

/** One asking of a question. Asking the same again makes a new one. */
interface Attempt {
  json: string | null;
  retries: number;
  controller: AbortController;
}

interface News<K extends Kind> {
  attempt: Attempt;
  asked: Asked<K>;
}

/** A request that has changed is asked after `delay` milliseconds, so that typing can go on. `null` asks nothing. */
export function useAnswer<K extends Kind>(request: Request<K> | null, options: { delay?: number } = {}): Asked<K> {
  const json = request && JSON.stringify(request);
  const [retries, setRetries] = useState(0);
  const [news, setNews] = useState<News<K> | null>(null);
  const attempt = useMemo<Attempt>(() => ({ json, retries, controller: new AbortController() }), [json, retries]);

  // The first question was not typed, so it does not wait.
  const delay = useRef(0);

  const controls = useMemo(() => {
    const tell = (asked: Asked<K>): void => {
      if (!attempt.controller.signal.aborted) {
        setNews({ attempt, asked });
      }
    };
    const retry = (): void => setRetries(attempt.retries + 1);
    const stop = (): void => {
      tell({ state: "stopped", retry });
      attempt.controller.abort();
    };
    const waiting: Asked<K> = { state: "working", progress: null, stop };
    return { tell, retry, stop, waiting };
  }, [attempt]);

  useLayoutEffect(() => {
    const { json, controller } = attempt;
    const { tell, retry, stop } = controls;
    if (json === null) {
      return;
    }
    const begin = async (): Promise<void> => {
      try {
        const reply = await ask(JSON.parse(json) as Request<K>, {
          signal: controller.signal,
          onProgress: (progress) => tell({ state: "working", progress, stop }),
        });
        if ("answer" in reply) {
          tell({ state: "answered", answer: reply.answer });
        } else {
          tell({ state: "failed", failure: reply.failure, retry });
        }
      } catch (error) {
        if (!controller.signal.aborted) {
          throw error;
        }
      }
    };
    const timer = window.setTimeout(() => void begin(), delay.current);
    return () => {
      window.clearTimeout(timer);
      controller.abort();
    };
  }, [attempt, controls]);

  useLayoutEffect(() => {
    delay.current = options.delay ?? 0;
  }, [options.delay]);

  if (json === null) {
    return { state: "idle" };
  }
  return news?.attempt === attempt ? news.asked : controls.waiting;
}
