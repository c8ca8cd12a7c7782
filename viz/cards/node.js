/** The card of any kind that has none of its own, made from the schema. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { yearChart } from "../charts/charts.js";
import { headingOf } from "../core/text.js";
import { KINDS } from "../data/schema.js";
import { attributes, everyCompanion, related } from "./links.js";
import { heading, paperList, particulars } from "./parts.js";
import { ownScope } from "./scopes.js";
import { actions, community, ranks } from "./standing.js";

/**
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function nodeCard(explorer, entity) {
  const scope = ownScope(explorer, entity);
  const isCited = KINDS[entity.kind].isOutside;
  return [
    heading(headingOf(entity.kind), entity.name, ...particulars(explorer, entity), community(explorer, entity)),
    attributes(entity),
    actions(explorer, entity),
    yearChart(explorer, isCited ? "Citing papers by year" : "Papers by year", scope, entity),
    related(explorer, entity, { broader: "Comes under", narrower: "Under it" }),
    paperList(explorer, scope, isCited ? "Cited by" : "Papers"),
    everyCompanion(explorer, scope, entity),
    ranks(explorer, entity),
  ];
}
