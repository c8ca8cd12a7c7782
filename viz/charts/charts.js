/** Small bar and column charts, made of elements so that they can be read aloud and clicked. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
/** @import { Scope } from "../queries/sparql.js" */
import { listing, section, stateLink } from "../cards/parts.js";
import { h } from "../core/dom.js";
import { tally } from "../core/lists.js";
import { counted, number } from "../core/text.js";
import { valuesQuery } from "../queries/sparql.js";
import { narrowedTo, withCondition } from "../scene/filters.js";

const MAX_COLUMNS = 40;
const MAX_NUMBERED_COLUMNS = 9;

/**
 * A bar for each entity, which narrows the filters to it.
 * @param {Explorer} explorer
 * @param {string} title
 * @param {Entity[]} entities each once for every paper that has it
 * @param {() => string} write the query that counts them
 * @param {string} [note]
 */
export function barChart(explorer, title, entities, write, note) {
  const counts = tally(entities);
  /** @param {[Entity, number]} entry */
  const bar = ([entity, count]) =>
    stateLink(explorer, narrowedTo(explorer.state, entity), barText(entity.shortName, count), {
      title: `Filter by ${entity.familyName}`,
      style: `--share: ${count / counts[0][1]}`,
    });
  return listing(title, counts, bar, { first: 8, style: "bars", query: { explorer, write }, note });
}

/**
 * A bar for each value of an attribute or a kept column.
 * @param {Explorer} explorer
 * @param {string} title
 * @param {Scope} scope
 * @param {string} name
 */
export function valueChart(explorer, title, scope, name) {
  const counts = tally(scope.papers.flatMap((paper) => paper.values(name)));
  /** @param {[string, number]} entry */
  const bar = ([value, count]) =>
    stateLink(explorer, withCondition(explorer.state, name, value), barText(value, count), {
      title: `Filter by ${name}: ${value}`,
      style: `--share: ${count / counts[0][1]}`,
    });
  const write = () => valuesQuery(scope, explorer.payload.facets[name], "value");
  return listing(title, counts, bar, { first: 8, style: "bars", query: { explorer, write } });
}

/**
 * @param {string} name
 * @param {number} count
 */
function barText(name, count) {
  return [h("span", {}, name), h("b", {}, number(count))];
}

/**
 * A column for each year, which filters the map by it. A page of a single year has no such chart.
 * @param {Explorer} explorer
 * @param {string} title
 * @param {Scope} scope
 * @param {Entity} [subject] whose papers these are, and which therefore joins the filters
 */
export function yearChart(explorer, title, scope, subject) {
  const { papers } = scope;
  const kept = subject ? narrowedTo(explorer.state, subject) : {};
  const { years } = explorer.library;
  const counts = tally(papers.flatMap((paper) => paper.facts.year ?? []));
  if (years.length < 2 || counts.length === 0) return null;
  const last = years[years.length - 1];
  const first = Math.max(years[0], last - MAX_COLUMNS + 1);
  const span = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const isRoomy = span.length <= MAX_NUMBERED_COLUMNS;
  const countOf = new Map(counts);
  const columns = span.map((year) => {
    const count = countOf.get(year) ?? 0;
    const isNamed = isRoomy || (last - year) % Math.ceil(span.length / 6) === 0;
    const content = [h("span", {}, isNamed ? year : ""), " ", h("i"), isRoomy && h("b", {}, number(count))];
    const label = `${year}: ${counted(count, "paper")}`;
    const attributes = { title: label, "aria-label": label, style: `--share: ${count / counts[0][1]}` };
    return stateLink(explorer, { ...kept, from: String(year), to: String(year) }, content, attributes);
  });
  const earlier = papers.filter((paper) => (paper.facts.year ?? last) < first).length;
  const undated = papers.filter((paper) => paper.facts.year === undefined).length;
  const rest = [
    earlier > 0 && `${counted(earlier, "paper")} before ${first}`,
    undated > 0 && `${counted(undated, "paper")} with no year`,
  ];
  const note = rest.some(Boolean) && h("p", { class: "quiet" }, `And ${rest.filter(Boolean).join(", and ")}.`);
  const query = { explorer, write: () => valuesQuery(scope, "kg:year", "year") };
  return section(title, [h("div", { class: "columns" }, columns), note], { query });
}
