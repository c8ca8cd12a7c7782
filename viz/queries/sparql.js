/** Writes the SPARQL that asks the graph for what a part of the page shows. */

/** @import { State } from "../core/state.js" */
/** @import { Entity, Library } from "../data/library.js" */
/** @import { Kind, Rule } from "../data/payload.d.ts" */
import { KINDS, PAYLOAD, RELATIONS } from "../data/schema.js";
import { clauses, conditions } from "../scene/filters.js";

/** @typedef {{ papers: Entity[], patterns: () => string[] }} Scope Some papers, and what binds ?paper to them. */

/** @param {Entity} entity */
export function term({ id }) {
  return /^\w+\/\w[\w-]*$/.test(id) ? id.replace("/", ":") : `<${encodeURI(PAYLOAD.base + id)}>`;
}

/** @param {Entity[]} entities */
function named(entities) {
  return entities.length > 4 ? "" : `  # ${entities.map((entity) => entity.name.replace(/\s+/g, " ")).join(", ")}`;
}

/** @param {Kind} kind */
function pathTo(kind) {
  return RELATIONS[KINDS[kind].relation].path;
}

/**
 * Binds ?paper to the papers that have any of some entities of one kind.
 * @param {Entity[]} anyOf
 * @param {boolean} withNarrower
 * @param {number} [turn] tells this pattern's variable from those of others
 */
export function having(anyOf, withNarrower, turn = 0) {
  const kind = anyOf[0]?.kind ?? "paper";
  if (kind === "paper") return [`VALUES ?paper { ${anyOf.map(term).join(" ")} }${named(anyOf)}`];
  const path = pathTo(kind) + (withNarrower && anyOf.some((each) => each.narrower.length > 0) ? "/skos:broader*" : "");
  if (anyOf.length === 1) return [`?paper ${path} ${term(anyOf[0])} .${named(anyOf)}`];
  return [`VALUES ?any${turn} { ${anyOf.map(term).join(" ")} }${named(anyOf)}`, `?paper ${path} ?any${turn} .`];
}

/**
 * @param {Library} library
 * @param {State} state
 */
export function filterPatterns(library, state) {
  const byNode = clauses(library, state).flatMap((anyOf, at) => having(anyOf, true, at + 1));
  const byValue = conditions(library, state).map(([name, value], at) => {
    const isFlag = library.papers.some((paper) => paper.value(name) === true);
    const text = isFlag ? String(value === "yes") : value;
    return `?paper ${PAYLOAD.facets[name]} ?value${at + 1} . FILTER (STR(?value${at + 1}) = ${JSON.stringify(text)})`;
  });
  const bounds = [
    Number(state.from) && `?in >= ${Number(state.from)}`,
    Number(state.to) && `?in <= ${Number(state.to)}`,
  ];
  const years = bounds.filter(Boolean).join(" && ");
  return [...byNode, ...byValue, ...(years ? [`?paper kg:year ?in . FILTER (${years})`] : [])];
}

/**
 * @param {string} columns
 * @param {string[]} patterns
 * @param {...string} endings
 */
function select(columns, patterns, ...endings) {
  const { filters } = PAYLOAD.papers;
  const note = filters ? [`# This asks the whole graph. The page holds only papers with ${filters}.`] : [];
  return [...note, `SELECT ${columns} {`, ...patterns.map((line) => `  ${line}`), "}", ...endings].join("\n");
}

/** @param {Scope} scope */
export function papersQuery({ patterns }) {
  const own = ["?paper a kg:Paper ; rdfs:label ?title .", "OPTIONAL { ?paper kg:year ?year }"];
  return select("DISTINCT ?paper ?title ?year", [...patterns(), ...own], "ORDER BY DESC(?year) ?title");
}

/**
 * The nodes of a kind that some papers have, with the number of papers of each.
 * @param {Scope} scope
 * @param {Kind} kind
 * @param {...string} more patterns
 */
export function countQuery({ patterns }, kind, ...more) {
  const own = [`?paper ${pathTo(kind)} ?${kind} .`, `?${kind} a ${KINDS[kind].rdfClass} ; rdfs:label ?name .`, ...more];
  const columns = `?${kind} ?name (COUNT(DISTINCT ?paper) AS ?papers)`;
  return select(columns, [...patterns(), ...own], `GROUP BY ?${kind} ?name`, "ORDER BY DESC(?papers) ?name");
}

/**
 * The broadest nodes of a kind above those that some papers have.
 * @param {Scope} scope
 * @param {Kind} kind
 */
export function areasQuery({ patterns }, kind) {
  const own = [`?paper ${pathTo(kind)}/skos:broader* ?area .`, "?area rdfs:label ?name ."];
  const all = [...patterns(), ...own, "FILTER NOT EXISTS { ?area skos:broader [] }"];
  return select(
    "?area ?name (COUNT(DISTINCT ?paper) AS ?papers)",
    all,
    "GROUP BY ?area ?name",
    "ORDER BY DESC(?papers)",
  );
}

/**
 * @param {Scope} scope
 * @param {string} property of papers
 * @param {string} variable
 */
export function valuesQuery({ patterns }, property, variable) {
  const all = [...patterns(), `?paper a kg:Paper ; ${property} ?${variable} .`];
  const columns = `?${variable} (COUNT(DISTINCT ?paper) AS ?papers)`;
  return select(columns, all, `GROUP BY ?${variable}`, `ORDER BY ?${variable}`);
}

/**
 * The nodes that a property leads to from an entity, or those from which it leads there.
 * @param {Entity} entity
 * @param {string} path
 * @param {boolean} [isInverse]
 */
export function linksQuery(entity, path, isInverse = false) {
  const link = isInverse ? `?node ${path} ${term(entity)} .` : `${term(entity)} ${path} ?node .`;
  return select("DISTINCT ?node ?name", [link + named([entity]), "?node rdfs:label ?name ."], "ORDER BY ?name");
}

/**
 * The edges of a relation that some papers support, each with what its evidence says.
 * @param {Scope} scope
 * @param {string} relation
 * @param {{ source?: Entity, target?: Entity, role?: string }} given
 * @param {...string} more patterns
 */
export function evidenceQuery({ patterns }, relation, { source, target, role }, ...more) {
  const { evidence, rdf, isQuoted, target: kind } = RELATIONS[relation];
  const said = [
    evidence.source && `${evidence.source} ?source`,
    evidence.predicate && `${evidence.predicate} ${rdf}`,
    `${evidence.target} ?${kind}`,
    role && `kg:role kg:${role[0].toUpperCase()}${role.slice(1)}`,
  ];
  const all = [
    ...(source ? [`VALUES ?source { ${term(source)} }${named([source])}`] : []),
    ...(target ? [`VALUES ?${kind} { ${term(target)} }${named([target])}`] : []),
    `?evidence ${said.filter(Boolean).join(" ; ")} .`,
    `?paper ${evidence.link} ?evidence .`,
    ...patterns(),
    ...(isQuoted ? ["OPTIONAL { ?evidence kg:sentence ?sentence }"] : []),
  ];
  const columns = ["DISTINCT ?paper", evidence.source && "?source", `?${kind}`, isQuoted && "?sentence"];
  return select(columns.filter(Boolean).join(" "), [...all, ...more]);
}

/**
 * What two nodes have in common, where a rule links them by that.
 * @param {Rule} rule
 * @param {Entity} a
 * @param {Entity} b
 * @param {Entity[]} papers those behind the link
 */
export function sharedQuery({ type, relations }, a, b, papers) {
  const [own, bridge] = relations.map((name) => RELATIONS[name].path);
  const patterns = [a, b].flatMap((end, at) => {
    if (type === "coupled") return `${term(end)} ${own} ?node .${named([end])}`;
    const chosen = `VALUES ?paper${at + 1} { ${papers
      .filter((paper) => paper.parts.includes(end))
      .map(term)
      .join(" ")} }`;
    return [chosen, `?paper${at + 1} ${own} ${term(end)} ; ${bridge} ?node .${named([end])}`];
  });
  return select("DISTINCT ?node ?name", [...patterns, "?node rdfs:label ?name ."], "ORDER BY ?name");
}

/** @param {Entity[]} entities */
export function membersQuery(entities) {
  const listed = `VALUES ?member { ${entities.map(term).join(" ")} }`;
  const own = ["?member rdfs:label ?name .", "OPTIONAL { ?member kg:paperCount ?papers }"];
  return select("?member ?name ?papers", [listed, ...own], "ORDER BY DESC(?papers)");
}

/** @param {string} measure */
function scoreProperty(measure) {
  return `kg:${measure === "papers" ? "paperCount" : measure}`;
}

/** @param {Entity} entity */
export function scoresQuery(entity) {
  const properties = `VALUES ?measure { ${KINDS[entity.kind].rdfScores.map(scoreProperty).join(" ")} }`;
  return select("?measure ?score", [properties, `${term(entity)} ?measure ?score .${named([entity])}`]);
}

/**
 * The nodes of a kind by a score in their own network.
 * @param {Scope} scope
 * @param {Kind} kind
 * @param {string} measure
 */
export function rankingQuery({ patterns }, kind, measure) {
  const chosen = patterns().length > 0 && kind !== "paper" ? [`?paper ${pathTo(kind)} ?${kind} .`] : [];
  const own = `?${kind} a ${KINDS[kind].rdfClass} ; rdfs:label ?name ; ${scoreProperty(measure)} ?${measure} .`;
  return select(`DISTINCT ?${kind} ?name ?${measure}`, [...patterns(), ...chosen, own], `ORDER BY DESC(?${measure})`);
}
