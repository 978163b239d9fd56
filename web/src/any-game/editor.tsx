// The box for the rule. Tab is left to the browser, so that the keyboard can always move on.

import { autocompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Remark } from "../engine/protocol";
import { completeName, ruleLanguage } from "./language";

interface Props {
  /** This is null while the rule of a named game is on its way. */
  rule: string | null;
  functions: string[];
  error: Remark | null;
  notes: Remark[];
  labelledBy: string;
  describedBy: string;
  onEdit: (rule: string) => void;
}

export function RuleEditor(props: Props): JSX.Element {
  const { rule, error, notes } = props;
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);

  // The editor is made once, so it reads its properties through this.
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const view = createEditor(frame.current!, () => latest.current);
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || rule === null) {
      return;
    }
    const { doc } = view.state;
    if (doc.toString() !== rule) {
      // Undoing brings back a rule that the menu has replaced, but never the empty box of the start.
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(doc.length > 0)];
      view.dispatch({ changes: { from: 0, to: doc.length, insert: rule }, annotations });
    }
    const marks = [...diagnostics(error ? [error] : [], "error", rule), ...diagnostics(notes, "warning", rule)];
    view.dispatch(setDiagnostics(view.state, marks));
  }, [rule, error, notes]);

  return <div class="rule-editor" ref={frame} />;
}

function createEditor(parent: HTMLElement, props: () => Props): EditorView {
  return new EditorView({
    parent,
    extensions: [
      ruleLanguage,
      history(),
      bracketMatching(),
      autocompletion({ override: [(context) => completeName(context, props().functions)], icons: false }),
      keymap.of([...standardKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-labelledby": props().labelledBy,
        "aria-describedby": props().describedBy,
        tabindex: "0",
      }),
      EditorView.updateListener.of((update) => {
        if (update.transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote))) {
          props().onEdit(update.state.doc.toString());
        }
      }),
    ],
  });
}

/** Remarks on a constant, or with no place, have no mark in the rule. */
function diagnostics(remarks: Remark[], severity: Diagnostic["severity"], rule: string): Diagnostic[] {
  return remarks.flatMap(({ message, place }) =>
    place?.text === rule ? [{ from: place.start, to: place.end, severity, message }] : [],
  );
}
