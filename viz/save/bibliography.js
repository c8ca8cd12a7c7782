/** Papers as files for a reference manager or a spreadsheet. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { csv } from "./files.js";

/** @param {Entity[]} papers */
export function bibtex(papers) {
  return new Blob([papers.map((paper) => paper.facts.bibtex).join("\n")], { type: "application/x-bibtex" });
}

/**
 * @param {Explorer} explorer
 * @param {Entity[]} papers
 */
export function papersCsv({ payload }, papers) {
  const kept = [...new Set(papers.flatMap((paper) => Object.keys(paper.facts.columns ?? {})))];
  const columns = ["year", "venue", "doi", "url", "citation_count", "retracted", ...kept];
  const rows = papers.map((paper) => [
    payload.base + paper.id,
    paper.name,
    paper.authors.map((author) => author.name).join("; "),
    ...columns.map((name) => paper.values(name).join("; ")),
  ]);
  return csv([["iri", "title", "authors", ...columns], ...rows]);
}
