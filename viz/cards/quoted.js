/** The card of a method, or of anything else that is found in the papers' text. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { yearChart } from "../charts/charts.js";
import { h } from "../core/dom.js";
import { headingOf } from "../core/text.js";
import { KINDS, RELATIONS } from "../data/schema.js";
import { countQuery, evidenceQuery, term } from "../queries/sparql.js";
import { attributes, everyCompanion, related } from "./links.js";
import { marked } from "./marking.js";
import { companions, heading, listing, newestFirst, paperRow, particulars, tags } from "./parts.js";
import { chosenScope, missingAbstracts, ownScope } from "./scopes.js";
import { actions, community, ranks } from "./standing.js";

/**
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function quotedCard(explorer, entity) {
  const { kind } = entity;
  const [scope, { relation }] = [ownScope(explorer, entity), KINDS[kind]];
  const { proposed: proposes } = RELATIONS[relation].roles;
  const uses = newestFirst(scope.papers).flatMap((paper) =>
    paper.mentions.flatMap((mention) => (mention.entity === entity ? [{ paper, mention }] : [])),
  );
  const { proposals = [], others = [] } = Object.groupBy(uses, ({ mention }) =>
    mention.role === "proposed" ? "proposals" : "others",
  );
  /** @param {(typeof uses)[number]} use */
  const evidence = ({ paper, mention }) => [
    paperRow(explorer, paper),
    mention.sentence &&
      mention.sentence !== paper.name &&
      h("blockquote", {}, marked(explorer, mention.sentence, [mention])),
  ];
  const notProposing = proposes ? [`MINUS { ?paper ${proposes} ${term(entity)} }`] : [];
  const writeProposals = () => evidenceQuery(chosenScope(explorer), relation, { target: entity, role: "proposed" });
  const writeOthers = () => evidenceQuery(chosenScope(explorer), relation, { target: entity }, ...notProposing);
  const users = others.flatMap(({ paper }) => paper.authors);
  const isComplete = entity.count > 0 && scope.papers.length === entity.count;
  return [
    heading(headingOf(kind), entity.name, ...particulars(explorer, entity), community(explorer, entity)),
    attributes(entity),
    actions(explorer, entity),
    listing("Proposed in", proposals, evidence, { query: { explorer, write: writeProposals } }),
    proposes && proposals.length === 0 && isComplete && h("p", { class: "note" }, "None of these papers proposes it."),
    yearChart(explorer, "Use by year", scope, entity),
    missingAbstracts(explorer),
    related(explorer, entity, { broader: "A kind of", narrower: "Variants" }),
    companions(explorer, "Often found with", scope, kind, entity),
    tags(explorer, "Used by", users, () => countQuery(scope, "author", ...notProposing)),
    listing("Used or mentioned in", others, evidence, { first: 4, query: { explorer, write: writeOthers } }),
    everyCompanion(explorer, scope, entity, [kind, "author"]),
    ranks(explorer, entity),
  ];
}
