// Shares a few workers among the questions. Quick questions take turns on one worker, which remembers what it has
// found about their game. Another worker is started only when a question would have to wait for long work.

import type { Progress } from "./protocol";
import { type Ending, Runner } from "./runner";

/** Each may fill the engine's limit of memory. */
const MAX_WORKERS = 4;

/** Work that has run this long is not waited for: others go round it, and it is ended if it is no longer wanted. */
const PATIENCE_MILLISECONDS = 150;

export interface Job {
  engine: WebAssembly.Module;
  /** The request and its game, in JSON. */
  request: string;
  game: string;
  /** Slow jobs let the others go first, and leave a worker for them. */
  slow: boolean;
  signal?: AbortSignal;
  onProgress: (progress: Progress) => void;
  onEnd: (ending: Ending) => void;
}

interface Seat {
  runner: Runner;
  /** The job that is running, or else the one that ran last. */
  job: Job | null;
  long: boolean;
}

// The first worker starts while the engine is still being downloaded.
let seats: Seat[] = [newSeat()];
let waiting: Job[] = [];

export function submit(job: Job): void {
  waiting.push(job);
  job.signal?.addEventListener("abort", dispatch);
  dispatch();
}

function newSeat(): Seat {
  return { runner: new Runner(), job: null, long: false };
}

function dispatch(): void {
  const unwanted = seats.find((seat) => seat.runner.busy && seat.long && seat.job?.signal?.aborted);
  if (unwanted) {
    // The end of its job calls this function again.
    unwanted.runner.stop();
    return;
  }
  seats = seats.filter((seat) => seat.runner.alive);
  waiting = waiting.filter((job) => !job.signal?.aborted);
  const quick = waiting.filter((job) => !job.slow);
  const slow = waiting.filter((job) => job.slow);
  for (const job of [...quick, ...slow]) {
    const seat = seatFor(job);
    if (seat) {
      start(job, seat);
    }
  }
}

function seatFor(job: Job): Seat | undefined {
  const busy = seats.filter((seat) => seat.runner.busy);
  const busyWithSlow = busy.filter((seat) => seat.job?.slow);
  if (job.slow && busyWithSlow.length >= MAX_WORKERS - 1) {
    return undefined;
  }
  const idle = seats.filter((seat) => !seat.runner.busy);
  if (idle.length > 0) {
    return idle.find((seat) => seat.job?.game === job.game) ?? idle[0];
  }
  if (seats.length >= MAX_WORKERS || busy.some((seat) => !seat.long)) {
    return undefined;
  }
  const seat = newSeat();
  seats.push(seat);
  return seat;
}

function start(job: Job, seat: Seat): void {
  waiting = waiting.filter((other) => other !== job);
  seat.job = job;
  seat.long = false;
  const patience = window.setTimeout(() => {
    seat.long = true;
    dispatch();
  }, PATIENCE_MILLISECONDS);
  const onEnd = (ending: Ending): void => {
    window.clearTimeout(patience);
    job.onEnd(ending);
    dispatch();
  };
  seat.runner.run({ engine: job.engine, request: job.request }, { onProgress: job.onProgress, onEnd });
}
