/** The card of any kind that has none of its own, made from the schema. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { yearChart } from "../charts/charts.js";
import { headingOf } from "../core/text.js";
import { KINDS, RELATIONS } from "../data/schema.js";
import { heading, paperList, particulars, tags } from "./parts.js";
import { actions, community, ranks } from "./standing.js";

/**
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function nodeCard(explorer, entity) {
  const papers = entity.listedPapers;
  const facts = /** @type {Record<string, unknown>} */ ({ ...entity.facts });
  const given = KINDS[entity.kind].attributes.filter((name) => name in facts);
  const attributes = given.map((name) => `${headingOf(name)}: ${[facts[name]].flat().join(", ")}`);
  const targets = Object.entries(entity.links).map(
    ([relation, ends]) => RELATIONS[relation].section && tags(explorer, headingOf(RELATIONS[relation].section), ends),
  );
  const companions = Object.values(KINDS).map(({ plural, relation }) => {
    const others = papers.flatMap((paper) => paper.linked(relation)).filter((other) => other !== entity);
    return tags(explorer, headingOf(plural), others);
  });
  return [
    heading(headingOf(entity.kind), entity.name, ...particulars(entity), ...attributes, community(explorer, entity)),
    actions(explorer, entity),
    targets,
    tags(explorer, "Narrower", entity.narrower),
    yearChart(explorer, "Papers by year", papers),
    paperList(explorer, papers),
    companions,
    ranks(explorer, entity),
  ];
}
