// What the page asks the engine, and what it gets back. The other side is `crates/divisor-game-wasm`.
// All wording of answers comes from the engine, and all of it is plain text, never HTML.

/** A built-in game or an octal code by its `name`, or else a `rule`. With neither it is the Divisor Game. */
export interface GameChoice {
  name?: string;
  rule?: string;
  misere?: boolean;
  /** Each is a name and its value, as typed. */
  constants?: [string, string][];
  /** The position that an input stands for, as in `n -> (n, n - 1)`. Without it, a built-in game keeps its own. */
  start?: string;
  /** Which inputs are meant, as in `k >= 1`. */
  condition?: string;
}

/** What the numbers of a game are called. */
export interface Shape {
  has_header: boolean;
  /** The names of an input's numbers. Without a header or a start, there is only `n`. */
  input_names: string[];
}

/** The inputs that a table covers. */
export interface Extent {
  /** The last value of each of the first two numbers. */
  to: string;
  /** The one value of each further number. */
  fixed?: string[];
}

/** 0 is a loss. An input that is not meant has no value. */
export type Value = number | null;

/** The two numbers of a position on a board. */
export type Square = [across: number, up: number];

export interface Board {
  names: [string, string];
  /** The positions of the match so far that fit the board. The last is the present one. */
  trail: Square[];
  /** Every legal move, by the position that it leaves. */
  targets: { square: Square; made: ShownMove }[];
}

export type Basis = "computed" | "proved" | "conjectured";
export type Quantity = "outcome" | "grundy";
export type Language = "python" | "cpp" | "java" | "go" | "javascript" | "rust";
export type ProgramMethod = "law" | "dp" | "memo" | "recursive";
export type Player = "Alice" | "Bob";

/** An error, or a note on a rule that is valid but easy to misread. */
export interface Remark {
  message: string;
  hint: string | null;
  /** The rule, constant or formula that it is about, with offsets in UTF-16 units. */
  place: { text: string; start: number; end: number } | null;
}

export interface Failure extends Remark {
  kind: "input" | "limit" | "internal";
}

export interface ShownMove {
  /** What a player would type for it, such as `3` or `to 2 5`. A match takes this as a line. */
  typed: string;
  /** If `typed` shortens a long number, a match takes this instead. */
  in_full?: string;
  heap: string;
  leaves: string;
}

export type Cell =
  | { kind: "text"; content: string }
  | { kind: "moves"; content: { moves: ShownMove[]; complete: boolean } };

export interface Call {
  depth: number;
  heap: number;
  wins: boolean;
  cached: boolean;
  repeated: boolean;
}

export type Block =
  | { kind: "paragraph"; content: string }
  | { kind: "indented"; content: { depth: number; text: string } }
  | { kind: "verbatim"; content: string }
  | { kind: "table"; content: { header: string[]; rows: Cell[][] } }
  | { kind: "calls"; content: Call[] }
  | { kind: "gap" };

/** The first paragraph of a verdict is the verdict itself. */
export interface Text {
  blocks: Block[];
}

export interface BuiltInGame {
  name: string;
  title: string;
  description: string;
  source: string;
  /** The default value of each constant. */
  constants: [string, string][];
  start: string | null;
  /** How many numbers an input has. */
  input_size: number;
}

/** One row of the table as it fills, or one call of a recursion. */
export interface WorkingStep extends Call {
  /** For a row, the smaller numbers that it looks up, in order. */
  looks_at: number[];
  text: string;
}

export type Happening =
  | { kind: "started" | "refused" | "help" | "quit" | "review_stopped" }
  | { kind: "conjectured"; note: string }
  | { kind: "moved"; player: Player; made: ShownMove; position: string }
  | { kind: "listed"; moves: ShownMove[]; complete: boolean }
  | { kind: "hinted"; best: ShownMove }
  | { kind: "undone"; position: string }
  | { kind: "stuck" | "won"; player: Player }
  | { kind: "blunder"; turn: number; player: Player; made: ShownMove; better: ShownMove };

/** The text of `started` speaks of typing, so a page with buttons leaves it out. */
export type MatchEvent = Happening & { text: Text };

export interface LawAnswer {
  /** These three are null if no law was found, or a formula that was checked is wrong. */
  formula: string | null;
  in_words: string | null;
  basis: Basis | null;
  /** The numbers of the smallest input at which a checked formula is wrong. */
  counterexample: string[] | null;
  stopped_early: boolean;
  /** The law, and its proof or evidence; or the counterexample; or what the table shows. */
  text: Text;
}

/** For each kind of question, its fields and its answer. Numbers that a visitor types stay text. */
export interface Questions {
  catalog: { ask: object; answer: { games: BuiltInGame[]; functions: string[] } };
  /** The rule is given in the rule language, even for an octal code. */
  describe: { ask: object; answer: Shape & { rule: string; description: string | null; notes: Remark[] } };
  verdict: {
    ask: { heaps: string };
    answer: { first_player_wins: boolean; basis: Basis; conjecture: string | null; text: Text };
  };
  /** What becomes of each move, and one game with best play. It may be slower than the verdict. */
  played_out: { ask: { heaps: string }; answer: { text: Text } };
  /** For an input of one number: the computed values from `first` to `to`, which is at most a million. */
  table: { ask: Extent & { of: Quantity }; answer: { first: number; values: Value[] } };
  /** For an input of several numbers: the computed values, by the first number and then the second, both from 0. */
  grid: { ask: Extent & { of: Quantity }; answer: { values: Value[][] } };
  table_file: { ask: Extent & { of: Quantity; format: "csv" | "bfile" }; answer: { content: string } };
  /** A picture to download. */
  picture_file: {
    ask: Extent & { of: Quantity; picture: "values" | "grid" | "moves" };
    answer: { content: string };
  };
  law: { ask: { of: Quantity }; answer: LawAnswer };
  check: { ask: { of: Quantity; formula: string }; answer: LawAnswer };
  program: {
    ask: { language: Language; method?: ProgramMethod; to?: string; function_only?: boolean; sums?: boolean };
    answer: { source: string; basis: Basis };
  };
  /** For the Divisor Game alone. At most about a thousand steps are given. */
  working: {
    ask: { method: "dp" | "memo" | "recursive"; heap: string };
    answer: { steps: WorkingStep[]; complete: boolean; totals: string };
  };
  /**
   * A whole match against perfect play, from the start. Each line is a move's `typed`, `hint` or `undo`.
   * When it is over, the events end with the review of the mistakes and the winner.
   */
  match: {
    ask: { heaps: string; second?: boolean; lines: string[] };
    answer: {
      events: MatchEvent[];
      position: string;
      over: boolean;
      moves: ShownMove[];
      moves_complete: boolean;
      /** There is a board if the position, and all that a move can leave of it, is one pair of small numbers. */
      board: Board | null;
    };
  };
}

export type Kind = keyof Questions;

/** The engine's one function takes this as JSON. */
export type Request<K extends Kind = Kind> = { kind: K; game?: GameChoice } & Questions[K]["ask"];

/** It gives this back as JSON. */
export type Reply<K extends Kind = Kind> = { answer: Questions[K]["answer"] } | { failure: Failure };

export interface Progress {
  task: string;
  done: number;
  total: number | null;
}
