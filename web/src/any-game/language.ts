// Colours and completes a rule. Only the engine decides what a rule means, or whether it is valid.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tagHighlighter, tags } from "@lezer/highlight";

const KEYWORDS = new Set(["for", "in", "if", "else", "and", "or", "not", "True", "False", "true", "false"]);

/** This ends a header. */
const ARROW = "->";

/** Most variables have one letter, and a list that opened for each of them would be in the way. */
const MIN_COMPLETED_LENGTH = 2;

function token(stream: StringStream): string | null {
  if (stream.match(/^#.*/)) {
    return "comment";
  }
  if (stream.match(ARROW)) {
    return "operator";
  }
  if (stream.match(/^\d\w*/)) {
    return "number";
  }
  if (!stream.match(/^\w+/)) {
    stream.next();
    return null;
  }
  if (KEYWORDS.has(stream.current())) {
    return "keyword";
  }
  return stream.match(/^\s*\(/, false) ? "variableName.function" : "variableName";
}

export const ruleLanguage: Extension = [
  StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } }),
  syntaxHighlighting(
    tagHighlighter([
      { tag: tags.comment, class: "rule-comment" },
      { tag: tags.number, class: "rule-number" },
      { tag: tags.operator, class: "rule-arrow" },
      { tag: tags.keyword, class: "rule-keyword" },
      { tag: tags.function(tags.variableName), class: "rule-function" },
    ]),
  ),
];

/** The names in the header of a rule that has been typed up to here. The rest of it need not be valid yet. */
function headerNames(typed: string): string[] {
  const code = typed.replace(/#.*/g, "");
  const header = code.slice(0, Math.max(code.indexOf(ARROW), 0));
  return header.match(/\w+/g) ?? [];
}

export function completeName(context: CompletionContext, functions: string[]): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  const isInComment = context.matchBefore(/#.*/) !== null;
  if (!word || isInComment) {
    return null;
  }
  const isWanted = word.text.length >= MIN_COMPLETED_LENGTH && !KEYWORDS.has(word.text);
  if (!isWanted && !context.explicit) {
    return null;
  }
  const names = [...headerNames(context.state.sliceDoc(0, word.from)), ...functions];
  return { from: word.from, options: names.map((label) => ({ label })) };
}
