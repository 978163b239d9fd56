// Sets the engine's text: paragraphs, the steps of a proof, formulas and tables.

import type { ComponentChildren, JSX } from "preact";

import type { Block, Call, Cell, ShownMove, Text } from "../engine/protocol";
import "../styles/text.css";
import { Scrollable } from "./scrollable";

/** Deeper lines are set at this depth, so that a phone still has room for their words. */
const MAX_DEPTH = 6;

/** A short piece of arithmetic, such as `n - d ≥ 1`. It is short enough to fit on a phone's line. */
const ARITHMETIC = /(\b\w{1,4}(?: [-+*%=<>≤≥≠] \w{1,4}){1,2}\b)/;

export function TextView({ text }: { text: Text }): JSX.Element {
  return (
    <div class="text">
      {text.blocks.map((block, index) => (
        <BlockView key={index} block={block} next={text.blocks[index + 1]} />
      ))}
    </div>
  );
}

function BlockView({ block, next }: { block: Block; next: Block | undefined }): JSX.Element {
  switch (block.kind) {
    case "paragraph":
      return <p>{typeset(block.content)}</p>;
    case "indented": {
      const { depth, text } = block.content;
      const opensCase = next?.kind === "indented" && next.content.depth > depth;
      return (
        <p class="proof-line" data-depth={depth} data-opens={opensCase} style={indentation(depth)}>
          {typeset(text)}
        </p>
      );
    }
    case "verbatim":
      return <pre class="verbatim">{block.content}</pre>;
    case "table":
      return <TableView header={block.content.header} rows={block.content.rows} />;
    case "calls":
      return <CallsView calls={block.content} />;
    case "gap":
      return <div class="gap" />;
  }
}

/** A line never ends in the middle of a short piece of arithmetic. */
export function typeset(sentence: string): ComponentChildren {
  // Splitting puts what the pattern matched at the odd places.
  return sentence.split(ARITHMETIC).map((piece, place) => (place % 2 ? <span class="unbroken">{piece}</span> : piece));
}

function indentation(depth: number): Record<string, number> {
  return { "--depth": Math.min(depth, MAX_DEPTH) };
}

function TableView({ header, rows }: { header: string[]; rows: Cell[][] }): JSX.Element {
  return (
    <Scrollable label={`Table: ${header.join(", ")}`}>
      <table>
        <thead>
          <tr>{header.map((title, column) => (title ? <th key={column}>{title}</th> : <td key={column} />))}</tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cellText(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrollable>
  );
}

function cellText(cell: Cell | { kind: "move"; content: ShownMove }): string {
  switch (cell.kind) {
    case "text":
      return cell.content;
    case "move":
      return cell.content.typed;
    case "moves": {
      const listed = cell.content.moves.map((move) => move.typed).join(", ");
      return cell.content.complete ? listed : `${listed}, …`;
    }
  }
}

function CallsView({ calls }: { calls: Call[] }): JSX.Element {
  return (
    <div>
      {calls.map((call, index) => (
        <p key={index} class="proof-line" style={indentation(call.depth)}>
          {call.heap}: {call.wins ? "win" : "loss"}
          {call.cached && " (cached)"}
          {call.repeated && " (repeated)"}
        </p>
      ))}
    </div>
  );
}
