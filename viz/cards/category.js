/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { yearChart } from "../charts/charts.js";
import { countQuery, term } from "../queries/sparql.js";
import { everyCompanion } from "./links.js";
import { commaLinks, companions, heading, paperList, particulars, tags } from "./parts.js";
import { ownScope } from "./scopes.js";
import { actions, ranks } from "./standing.js";

/**
 * @param {Explorer} explorer
 * @param {Entity} category
 */
export function categoryCard(explorer, category) {
  const scope = ownScope(explorer, category);
  const within = category.broader.length > 0 && ["In ", ...commaLinks(explorer, category.broader)];
  const topics = scope.papers.flatMap((paper) => paper.categories).filter((topic) => topic.broader.includes(category));
  return [
    heading("Category", category.shortName, within, ...particulars(explorer, category)),
    actions(explorer, category),
    tags(explorer, "Topics", topics, () => countQuery(scope, "category", `?category skos:broader ${term(category)} .`)),
    companions(explorer, "Authors", scope, "author"),
    companions(explorer, "Methods", scope, "method"),
    yearChart(explorer, "Papers by year", scope, category),
    paperList(explorer, scope),
    everyCompanion(explorer, scope, category, ["author", "method", "category"]),
    ranks(explorer, category),
  ];
}
