import type { JSX } from "preact";

const EXAMPLES = [
  { rule: "n - 1; n - 3", meaning: "Take 1 or 3. A move that would leave less than 0 does not exist." },
  { rule: "n // 2 if n % 2 == 0", meaning: "Halve an even heap." },
  { rule: "n - p for p in primes(n)", meaning: "Take any prime." },
  { rule: "[a, n - a] for a in range(1, n)", meaning: "Split the heap in two." },
];

export function RuleHelp({ functions }: { functions: string[] }): JSX.Element {
  return (
    <details class="rule-help">
      <summary>How to write a rule</summary>
      <div class="stack">
        <p>
          Write what a move leaves of the heap <var>n</var>, as in Python. It must be less than <var>n</var>. Separate
          the kinds of move with a semicolon or a new line.
        </p>
        <dl>
          {EXAMPLES.map(({ rule, meaning }) => (
            <div key={rule}>
              <dt>
                <code>{rule}</code>
              </dt>
              <dd class="muted">{meaning}</dd>
            </div>
          ))}
        </dl>
        <p>
          The editor offers these functions as you type: <code class="muted">{[...functions].sort().join(", ")}</code>
        </p>
      </div>
    </details>
  );
}
