/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { h } from "../core/dom.js";
import { tally } from "../core/lists.js";
import { NO_CARD, NO_FOCUS } from "../core/state.js";
import { counted } from "../core/text.js";
import { linksItsOwn } from "../data/projection.js";
import { KINDS } from "../data/schema.js";
import { countQuery, term } from "../queries/sparql.js";
import { picker } from "../search/picker.js";
import { attributes, everyCompanion, related } from "./links.js";
import { heading, link, listing, paperList, particulars, stateLink } from "./parts.js";
import { ownScope } from "./scopes.js";
import { actions, community, ranks } from "./standing.js";

/**
 * @param {Explorer} explorer
 * @param {Entity} author
 */
export function authorCard(explorer, author) {
  const scope = ownScope(explorer, author);
  const papers = scope.papers.filter((paper) => linksItsOwn(paper, "author"));
  const crowded = scope.papers.filter((paper) => !papers.includes(paper));
  const most = KINDS.author.maxGroup;
  const note = crowded.length > 0 ? `Not counted: ${counted(crowded.length, "paper")} of over ${most} authors.` : "";
  const apart = [`FILTER (?author != ${term(author)})`, ...crowded.map((each) => `FILTER (?paper != ${term(each)})`)];
  const query = { explorer, write: () => countQuery(scope, "author", ...apart) };
  const coauthors = tally(papers.flatMap((paper) => paper.authors).filter((other) => other !== author));
  /** @param {[Entity, number]} entry */
  const coauthorRow = ([other, count]) => [
    link(explorer, other),
    stateLink(explorer, { ...NO_CARD, edge: `${author.id} ${other.id}` }, counted(count, "paper"), { class: "quiet" }),
  ];
  /** @param {Entity} other */
  const findChain = (other) => {
    const map = explorer.atlas.homeOf(author)?.kind;
    explorer.store.go({ ...NO_CARD, ...NO_FOCUS, map, path: `${author.id} ${other.id}` });
  };
  return [
    heading("Author", author.name, ...particulars(explorer, author), community(explorer, author)),
    attributes(author),
    actions(explorer, author),
    h("div", { class: "actions" }, picker(explorer, "Find the shortest chain to…", findChain, "author")),
    related(explorer, author),
    paperList(explorer, scope),
    listing("Coauthors", coauthors, coauthorRow, { style: "pairs", query, note }),
    everyCompanion(explorer, scope, author, ["author"]),
    ranks(explorer, author),
  ];
}
