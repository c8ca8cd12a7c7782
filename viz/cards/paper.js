/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { h, outsideLink } from "../core/dom.js";
import { headingOf, plural } from "../core/text.js";
import { KINDS, RELATIONS } from "../data/schema.js";
import { evidenceQuery, having, linksQuery } from "../queries/sparql.js";
import { attributes, quotation, statement, works } from "./links.js";
import { marked } from "./marking.js";
import { commaLinks, heading, listing, rarer, section, tags } from "./parts.js";
import { actions, ranks } from "./standing.js";

const ROLES = { proposed: "Proposes", compared: "Compares with", mentioned: "Mentions" };
const IN_HEADING = ["year", "venue", "url", "doi", "keywords", "retracted", "volume", "issue", "pages"];

/**
 * @param {Explorer} explorer
 * @param {Entity} paper
 */
export function paperCard(explorer, paper) {
  const { text, textOmitted, year, venue, url, doi, keywords, retracted } = paper.facts;
  const scope = { papers: [paper], patterns: () => having([paper], false) };
  const methods = paper.mentions.filter(({ entity }) => entity.kind === "method");
  const byRole = Object.entries(ROLES).map(([role, title]) => {
    const found = methods.flatMap((mention) => (mention.role === role ? [mention.entity] : []));
    return tags(explorer, title, found, () => evidenceQuery(scope, KINDS.method.relation, { role }));
  });
  const quoted = paper.claims.filter((claim) => RELATIONS[claim.relation].isQuoted);
  const claims = [...Map.groupBy(quoted, (claim) => claim.relation)].map(([relation, own]) => {
    const query = { explorer, write: () => evidenceQuery(scope, relation, {}) };
    /** @param {(typeof own)[number]} claim */
    const row = (claim) => [h("p", {}, statement(explorer, claim)), quotation(explorer, claim, false)];
    const title = `The paper's claims: ${headingOf(relation).toLowerCase()}`;
    return listing(title, own, row, { query });
  });
  const place = ["volume", "issue", "pages"].map((name) => paper.values(name).map((value) => `${name} ${value}`)[0]);
  const absence = textOmitted ? "The abstract was left out to keep this page small." : "The source gives no abstract.";
  const abstract = h(
    "p",
    { class: text ? "abstract" : "quiet" },
    text ? marked(explorer, text, paper.mentions) : absence,
  );
  return [
    heading(
      ["Paper", venue, year].filter(Boolean).join(" · "),
      paper.name,
      commaLinks(explorer, paper.authors),
      place.filter(Boolean).join(", "),
      commaLinks(explorer, paper.categories),
      url && outsideLink(url),
      doi && !url?.includes(doi) && outsideLink(`https://doi.org/${encodeURIComponent(doi).replaceAll("%2F", "/")}`),
    ),
    retracted && h("p", { class: "note warning" }, "This paper has been retracted."),
    attributes(paper, IN_HEADING),
    actions(explorer, paper),
    section("Abstract", abstract),
    byRole,
    claims,
    keywords &&
      !paper.parts.some(({ kind }) => kind === "keyword") &&
      section("Keywords", h("p", {}, keywords.join(", "))),
    others(explorer, paper),
    ranks(explorer, paper),
  ];
}

/**
 * A section for each further relation of papers.
 * @param {Explorer} explorer
 * @param {Entity} paper
 */
function others(explorer, paper) {
  return Object.entries(RELATIONS).flatMap(([name, { source, target, path, section, inverse }]) => {
    if (source !== "paper" || ["author", "category", "method"].includes(target)) return [];
    if (KINDS[target]?.relation === name && !KINDS[target].isOutside) {
      const title = headingOf(plural(target));
      return tags(explorer, title, paper.linked(name), () => linksQuery(paper, path), rarer([paper], target));
    }
    return [section && works(explorer, paper, name, false), inverse && works(explorer, paper, name, true)];
  });
}
