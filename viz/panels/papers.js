/** The chosen papers as a table that can be sorted and saved. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { commaLinks, link, retraction } from "../cards/parts.js";
import { coverageNote, shownScope } from "../cards/scopes.js";
import { button, h, paged } from "../core/dom.js";
import { counted, number } from "../core/text.js";
import { queryButton } from "../queries/offer.js";
import { papersQuery } from "../queries/sparql.js";
import { bibtex, papersCsv } from "../save/bibliography.js";
import { download, fileName } from "../save/files.js";

const FIRST_ROWS = 40;
const SHORT_BYLINE = 3;

/** @type {Record<string, { name: string, of: (paper: Entity) => number | undefined }>} */
const NUMBERS = {
  year: { name: "Year", of: (paper) => paper.facts.year },
  cited: { name: "Cited", of: (paper) => paper.facts.citation_count },
};

/** @param {Explorer} explorer */
export function papersTab(explorer) {
  const { state, store } = explorer;
  const { scope, which } = shownScope(explorer);
  const columns = Object.keys(NUMBERS).filter((key) =>
    scope.papers.some((each) => NUMBERS[key].of(each) !== undefined),
  );
  const asked = state.sort.replace(/^-/, "");
  const sorted = [...columns, "title"].includes(asked) ? asked : (columns[0] ?? "title");
  const isReversed = state.sort === `-${sorted}`;
  const { compare } = new Intl.Collator("en");
  /** @param {Entity} paper */
  const value = (paper) => NUMBERS[sorted]?.of(paper) ?? -1;
  const papers = scope.papers.toSorted((a, b) => value(b) - value(a) || compare(a.name, b.name));
  if (isReversed) papers.reverse();

  /** @type {(key: string, name: string) => HTMLElement} */
  const header = (key, name) => {
    const direction = (key === "title") === isReversed ? "descending" : "ascending";
    const sort = () => store.go({ sort: key === sorted && !isReversed ? `-${key}` : key }, "map");
    const control = button(name, sort, { class: "", "aria-label": `Sort by ${name}` });
    return h("th", { scope: "col", "aria-sort": key === sorted && direction }, control);
  };
  /** @param {Entity} paper */
  const row = (paper) => {
    const byline = h("p", { class: "byline" }, commaLinks(explorer, paper.authors, SHORT_BYLINE));
    const cells = columns.map((key) => {
      const given = NUMBERS[key].of(paper);
      return h("td", {}, given !== undefined && key !== "year" ? number(given) : given);
    });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, retraction(paper), link(explorer, paper, paper.name, { class: "title" }), byline),
      cells,
    );
  };
  const body = h("tbody");
  const more = paged(body, papers, row, FIRST_ROWS);
  const headers = [header("title", "Title"), ...columns.map((key) => header(key, NUMBERS[key].name))];
  return [
    h(
      "div",
      { class: "titled" },
      h("p", {}, `${counted(papers.length, "paper")}${which}.`),
      queryButton("these papers", { explorer, write: () => papersQuery(scope) }),
    ),
    coverageNote(explorer),
    papers.length > 0 &&
      !papers[0].facts.bibtex &&
      h("p", { class: "quiet" }, "For BibTeX, run kg export -o papers.bib with these filters."),
    h(
      "div",
      { class: "actions" },
      papers[0]?.facts.bibtex && button("Save as BibTeX", () => download(bibtex(papers), fileName("papers.bib"))),
      button("Save as CSV", () => download(papersCsv(explorer, papers), fileName("papers.csv"))),
    ),
    h("table", { class: "papers" }, h("thead", {}, h("tr", {}, headers)), body),
    more,
  ];
}
