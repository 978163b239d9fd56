import type { JSX } from "preact";

const EXAMPLES = [
  { rule: "n - 1; n - 3", meaning: "Take 1 or 3. A move that would leave less than 0 does not exist." },
  { rule: "n // 2 if n % 2 == 0", meaning: "Halve an even heap." },
  { rule: "n - p for p in primes(n)", meaning: "Take any prime." },
  { rule: "[a, n - a] for a in range(1, n)", meaning: "Split the heap in two." },
];

const HEADER_EXAMPLES = [
  { rule: "a, b -> (a - 1, b); (a, b - 2)", meaning: "Take 1 from the first heap, or 2 from the second." },
  { rule: "n, k -> n - x for x in range(1, k + 1)", meaning: "Take 1 to k. A number that is left out stays as it is." },
  { rule: "n -> (n, n - 1)", meaning: "As the Start, this turns the number that you type into a position." },
  { rule: "k >= 1", meaning: "As Where, this says which inputs are meant. It does not restrict moves." },
];

function Examples({ examples }: { examples: typeof EXAMPLES }): JSX.Element {
  return (
    <dl>
      {examples.map(({ rule, meaning }) => (
        <div key={rule}>
          <dt>
            <code>{rule}</code>
          </dt>
          <dd class="muted">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function RuleHelp({ functions }: { functions: string[] }): JSX.Element {
  return (
    <details class="rule-help">
      <summary>How to write a rule</summary>
      <div class="stack">
        <p>
          Write what a move leaves of the heap <var>n</var>, as in Python. It must be less than <var>n</var>. Separate
          the kinds of move with a semicolon or a new line.
        </p>
        <Examples examples={EXAMPLES} />
        <p>If a position is several numbers, name them before an arrow. They may then grow, as long as play ends.</p>
        <Examples examples={HEADER_EXAMPLES} />
        <p>
          The editor offers these functions as you type: <code class="muted">{[...functions].sort().join(", ")}</code>
        </p>
      </div>
    </details>
  );
}
