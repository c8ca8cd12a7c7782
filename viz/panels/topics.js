/** Charts of the chosen papers. */

/** @import { Explorer } from "../explorer.js" */
import { rarer } from "../cards/parts.js";
import { coverageNote, missingAbstracts, shownScope } from "../cards/scopes.js";
import { barChart, valueChart, yearChart } from "../charts/charts.js";
import { h } from "../core/dom.js";
import { counted, headingOf, plural } from "../core/text.js";
import { KINDS, LINKED_KINDS } from "../data/schema.js";
import { areasQuery, countQuery } from "../queries/sparql.js";

/** @param {Explorer} explorer */
export function topicsTab(explorer) {
  const { scope, which } = shownScope(explorer);
  const { papers } = scope;
  const kinds = LINKED_KINDS.filter((kind) => kind !== "author");
  const byKind = kinds.flatMap((kind) => {
    const [title, found] = [headingOf(plural(kind)), papers.flatMap((paper) => paper.ofKind(kind))];
    const topics = KINDS[kind].includesNarrower ? found.filter((each) => each.broader.length > 0) : [];
    if (explorer.library.ofKind(kind).length < 2 && !KINDS[kind].isPrimary) return [];
    if (topics.length === 0)
      return barChart(explorer, title, found, () => countQuery(scope, kind), rarer(papers, kind));
    const areas = papers.flatMap((paper) => [...new Set(paper.ofKind(kind).map((each) => each.area))]);
    return [
      barChart(explorer, "Areas", areas, () => areasQuery(scope, kind)),
      barChart(explorer, "Topics", topics, () => countQuery(scope, kind, `FILTER EXISTS { ?${kind} skos:broader [] }`)),
    ];
  });
  const byValue = explorer.library.facets.map((name) => valueChart(explorer, headingOf(name), scope, name));
  const years = yearChart(explorer, "Years", scope);
  const hasCharts = [years, ...byKind, ...byValue].some(Boolean);
  const hint = hasCharts ? "Click a bar to narrow the filters." : "They have no categories or methods to chart.";
  return [
    h("p", { class: "quiet" }, `Counted over ${counted(papers.length, "paper")}${which}. ${hint}`),
    coverageNote(explorer),
    missingAbstracts(explorer),
    years,
    byKind,
    byValue,
  ];
}
