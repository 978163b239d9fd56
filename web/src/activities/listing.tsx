// A program's text, with what it rests on and ways to take it away.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Basis } from "../engine/protocol";
import { BasisBadge } from "../parts/basis";

interface Props {
  source: string;
  basis: Basis;
  /** The name under which it is downloaded. */
  file: string;
  /** What opens a comment in its language. */
  comment: string;
}

export function Listing({ source, basis, file, comment }: Props): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [news, setNews] = useState("");

  const isComment = (line: string): boolean => line.trimStart().startsWith(comment);

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(source);
      setNews("Copied.");
    } catch {
      // A browser may refuse the clipboard, and has none to offer over plain HTTP.
      getSelection()?.selectAllChildren(code.current!);
      setNews("The program is selected, ready for you to copy.");
    }
  };

  const download = (): void => {
    const link = document.createElement("a");
    link.href = `data:application/octet-stream,${encodeURIComponent(source)}`;
    link.download = file;
    link.click();
  };

  return (
    <div class="listing">
      <div class="row">
        <BasisBadge basis={basis} />
        <p class="muted" role="status">
          {news}
        </p>
        <button type="button" class="primary" onClick={() => void copy()}>
          Copy
        </button>
        <button type="button" onClick={download}>
          Download
        </button>
      </div>
      <pre role="group" aria-label="Program" tabIndex={0}>
        <code ref={code}>
          {source.split(/^/m).map((line) => (isComment(line) ? <span class="muted">{line}</span> : line))}
        </code>
      </pre>
    </div>
  );
}
