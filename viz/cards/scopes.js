/** The papers that a card or a panel counts over, and what must be said of those that it cannot count. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
/** @import { Scope } from "../queries/sparql.js" */
import { h } from "../core/dom.js";
import { counted, number } from "../core/text.js";
import { KINDS } from "../data/schema.js";
import { filterPatterns, having } from "../queries/sparql.js";

/**
 * The papers that pass the filters.
 * @param {Explorer} explorer
 * @returns {Scope}
 */
export function chosenScope({ scene, library, state }) {
  return { papers: scene.papers, patterns: () => filterPatterns(library, state) };
}

/**
 * Those of some papers that pass the filters.
 * @param {Explorer} explorer
 * @param {Entity[]} papers
 * @param {() => string[]} patterns
 * @returns {Scope}
 */
export function scopeOf({ scene, library, state }, papers, patterns) {
  return { papers: papers.filter(scene.isChosen), patterns: () => [...patterns(), ...filterPatterns(library, state)] };
}

/**
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function ownScope(explorer, entity) {
  return scopeOf(explorer, entity.listedPapers, () => having([entity], KINDS[entity.kind].includesNarrower));
}

/**
 * The chosen papers or, in a focus or a query's result, those of them that its nodes have; and words that say so.
 * @param {Explorer} explorer
 */
export function shownScope(explorer) {
  const { focused, network, listed } = explorer.scene;
  if (focused.length === 0 && network.kind !== "result") return { scope: chosenScope(explorer), which: "" };
  const entities = listed.map((dot) => dot.entity);
  const own = entities.filter((entity) => entity.kind === "paper");
  const papers = own.length > 0 ? own : [...new Set(entities.flatMap((entity) => entity.papers))];
  const isOneKind = own.length === 0 && entities.length > 0 && entities.every(({ kind }) => kind === entities[0].kind);
  const where = focused.length > 0 ? "in the focus" : "in the query's result";
  return {
    scope: scopeOf(explorer, papers, () => having(isOneKind ? entities : papers, false)),
    which: own.length > 0 ? ` ${where}` : ` of the nodes ${where}`,
  };
}

/**
 * Says which papers the page lacks, or nothing if it has them all.
 * @param {Explorer} explorer
 */
export function coverage({ scene, library, payload: { papers } }) {
  if (scene.holdsAllPapers) return "";
  const held = `${number(library.papers.length)} of ${counted(papers.chosen, "paper")}`;
  const why = library.papers.length < papers.wanted ? "that this page has room for" : "that its nodes have";
  return `Counted over the ${held} ${why}.`;
}

/** @param {Explorer} explorer */
export function coverageNote(explorer) {
  const text = coverage(explorer);
  return text && h("p", { class: "note" }, text);
}

/**
 * Warns that a low count may only mean that a year's papers came without abstracts.
 * @param {Explorer} explorer
 */
export function missingAbstracts({ library, state }) {
  const byYear = Map.groupBy(library.papers, (paper) => paper.facts.year);
  const lacking = library.years.filter((year) => {
    const papers = byYear.get(year) ?? [];
    return papers.filter(({ facts }) => facts.text || facts.textOmitted).length < papers.length / 2;
  });
  const bare = lacking.filter((year) => year >= Number(state.from) && year <= (Number(state.to) || Infinity));
  if (bare.length === 0 || lacking.length === library.years.length) return null;
  const years = bare.length > 4 ? `${bare.length} of the years from ${bare[0]} to ${bare.at(-1)}` : bare.join(", ");
  return h("p", { class: "note" }, `Most papers of ${years} have no abstract, so few of their methods are known.`);
}
