// Saves the table or its picture. The engine writes the files, so they are the same as the command's.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Extent, GameChoice, Quantity } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Answer } from "../parts/answer";

const FORMATS = [
  { title: "CSV", ending: "csv", type: "text/csv", question: { kind: "table_file", format: "csv" } },
  { title: "b-file", ending: "txt", type: "text/plain", question: { kind: "table_file", format: "bfile" } },
  { title: "SVG", ending: "svg", type: "image/svg+xml", question: { kind: "picture_file", picture: "values" } },
] as const;

type Format = (typeof FORMATS)[number];

/** In milliseconds. A browser may still be reading the file after the click has returned. */
const FILE_LIFETIME = 60_000;

interface Props {
  game: GameChoice;
  of: Quantity;
  extent: Extent;
}

export function Downloads(props: Props): JSX.Element {
  const [order, setOrder] = useState<{ format: Format; serial: number } | null>(null);
  // Each click has a serial number, so that the same file can be saved twice.
  const place = (format: Format): void => setOrder({ format, serial: (order?.serial ?? 0) + 1 });
  return (
    <>
      <div class="row downloads" role="group" aria-labelledby="downloads-label">
        <span class="caption" id="downloads-label">
          Download
        </span>
        {FORMATS.map((format) => (
          <button key={format.title} type="button" onClick={() => place(format)}>
            {format.title}
          </button>
        ))}
      </div>
      {order && <Download key={order.serial} format={order.format} {...props} />}
    </>
  );
}

function Download({ game, of, extent, format }: Props & { format: Format }): JSX.Element {
  const asked = useAnswer<"table_file" | "picture_file">({ ...format.question, game, of, ...extent });
  const content = asked.state === "answered" ? asked.answer.content : null;
  const name = `${game.name ?? "rule"}${game.misere ? "-misere" : ""}-${of}.${format.ending}`;
  useEffect(() => {
    if (content !== null) {
      save(new File([content], name, { type: format.type }));
    }
  }, [content, name, format]);
  return <Answer asked={asked}>{() => null}</Answer>;
}

function save(file: File): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), FILE_LIFETIME);
}
