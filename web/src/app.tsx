// What both pages share: the header, the choice of page, and the footer.

import type { FunctionComponent, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { type LinkProblem, linkTo, useField, useLinkProblem } from "./address";
import { DivisorGame } from "./divisor/page";
import { BasisBadge } from "./parts/basis";
import { Boundary, Broken } from "./parts/boundary";
import "./styles/frame.css";

const DIVISOR_PAGE = { id: "divisor", link: "Divisor Game", title: "The Divisor Game", View: DivisorGame };
const ANY_PAGE = { id: "any", link: "Any game", title: "Any game · divisor-game", View: LazyAnyGame };
const PAGES = [DIVISOR_PAGE, ANY_PAGE];

const LINK_PROBLEMS: Record<LinkProblem, string> = {
  newer: "This link was made by a newer version of the page, so it cannot be opened here.",
  damaged: "This link is damaged, so it cannot be opened.",
  "too-long": "This link is too long to be opened.",
};

export function App(): JSX.Element {
  const [chosen] = useField("page", DIVISOR_PAGE.id);
  const page = PAGES.find(({ id }) => id === chosen) ?? DIVISOR_PAGE;
  const problem = useLinkProblem();

  useEffect(() => {
    document.title = page.title;
  }, [page]);

  return (
    <>
      <header class="site-header">
        <span class="site-name">
          <svg viewBox="0 0 32 32" aria-hidden="true">
            <rect width="32" height="32" rx="8" />
            <path d="M8 16h16M16 9v.1M16 23v.1" />
          </svg>
          <span>divisor-game</span>
        </span>
        <nav aria-label="Pages">
          {PAGES.map(({ id, link }) => (
            <a key={id} href={linkTo({ page: id })} aria-current={id === page.id ? "page" : undefined}>
              {link}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {problem && (
          <p class="notice" role="alert">
            {LINK_PROBLEMS[problem]} Here is the first page instead.
          </p>
        )}
        <Boundary key={page.id}>
          <page.View />
        </Boundary>
      </main>
      <Footer />
    </>
  );
}

/** The rule's editor is large, so it is fetched only when it is wanted and never delays the first verdict. */
function LazyAnyGame(): JSX.Element {
  const [loaded, setLoaded] = useState<{ View: FunctionComponent } | null>(null);
  useEffect(() => {
    import("./any-game/page").then(
      ({ AnyGame }) => setLoaded({ View: AnyGame }),
      () => setLoaded({ View: Broken }),
    );
  }, []);
  return loaded ? <loaded.View /> : <p class="muted">Loading…</p>;
}

function Footer(): JSX.Element {
  return (
    <footer class="site-footer">
      <dl>
        <div>
          <dt>
            <BasisBadge basis="computed" />
          </dt>
          <dd>Worked out from the rule, for just the numbers in question.</dd>
        </div>
        <div>
          <dt>
            <BasisBadge basis="proved" />
          </dt>
          <dd>Follows from a law that has a proof, however large the number.</dd>
        </div>
        <div>
          <dt>
            <BasisBadge basis="conjectured" />
          </dt>
          <dd>Fits every number that was tried, but has no proof and may be wrong.</dd>
        </div>
      </dl>
      <p>
        Everything is worked out in your browser. <a href="licenses.txt">Licences</a>
      </p>
    </footer>
  );
}
