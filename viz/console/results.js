/** An answer as a table whose nodes link to their cards. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Answer, Term } from "./client.js" */
import { link } from "../cards/parts.js";
import { h, paged } from "../core/dom.js";
import { csv } from "../save/files.js";

const FIRST_ROWS = 100;
const NUMERIC = /#(integer|decimal|double|float)$/;

/**
 * @param {Explorer} explorer
 * @param {Term | undefined} term
 */
export function entityOf({ payload, library }, term) {
  const isNode = term?.type === "uri" && term.value.startsWith(payload.base);
  return isNode ? library.byId.get(term.value.slice(payload.base.length)) : undefined;
}

/**
 * @param {Explorer} explorer
 * @param {Answer} answer
 * @param {Record<string, string>} prefixes
 */
export function resultTable(explorer, answer, prefixes) {
  const { columns, rows } = answer;
  const areNumeric = columns.map((_, at) => NUMERIC.test(rows[0]?.[at]?.datatype ?? ""));
  /** @type {(term: Term | undefined, at: number) => HTMLElement} */
  const cell = (term, at) => {
    const entity = entityOf(explorer, term);
    const content = entity
      ? link(explorer, entity)
      : (nameOf(explorer, answer, term) ?? (term?.type === "uri" ? compact(term.value, prefixes) : term?.value));
    return h("td", { class: areNumeric[at] && "numeric" }, content);
  };
  const headers = columns.map((name, at) => h("th", { scope: "col", class: areNumeric[at] && "numeric" }, name));
  const body = h("tbody");
  const more = paged(body, rows, (row) => h("tr", {}, row.map(cell)), FIRST_ROWS);
  return [h("table", {}, h("thead", {}, h("tr", {}, headers)), body), more];
}

/**
 * The rows that are shown. Each column of nodes gets a column of their names, after the query's own.
 * @param {Explorer} explorer
 * @param {Answer} answer
 */
export function resultFile(explorer, answer) {
  const { columns, rows } = answer;
  const named = [...columns.keys()].filter((at) => rows.some((row) => nameOf(explorer, answer, row[at])));
  /** @param {Term | undefined} term */
  const value = (term) =>
    /^-\d[\d.eE+-]*$/.test(term?.value ?? "") && NUMERIC.test(term?.datatype ?? "")
      ? Number(term?.value)
      : (term?.value ?? "");
  const body = rows.map((row) => [...row.map(value), ...named.map((at) => nameOf(explorer, answer, row[at]) ?? "")]);
  return csv([[...columns, ...named.map((at) => `${columns[at]}_name`)], ...body]);
}

/**
 * The server names a node even if the page does not hold it.
 * @param {Explorer} explorer
 * @param {Answer} answer
 * @param {Term | undefined} term
 */
function nameOf({ payload }, { names }, term) {
  const id = term?.type === "uri" && term.value.startsWith(payload.base) ? term.value.slice(payload.base.length) : "";
  return Object.hasOwn(names, id) ? names[id] : undefined;
}

/**
 * @param {string} iri
 * @param {Record<string, string>} prefixes
 */
function compact(iri, prefixes) {
  const [prefix, namespace] = Object.entries(prefixes).find(([, each]) => iri.startsWith(each)) ?? [];
  return namespace ? `${prefix}:${iri.slice(namespace.length)}` : iri;
}
