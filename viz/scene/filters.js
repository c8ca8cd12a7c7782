/** The filters choose papers; a node or an edge is shown if a chosen paper stands behind it. */

/** @import { Change, State } from "../core/state.js" */
/** @import { Entity, Library } from "../data/library.js" */
import { ids } from "../core/state.js";
import { LINKED_KINDS } from "../data/schema.js";

/**
 * The filters by nodes. A paper must have one entity of each list, or one under it.
 * @param {Library} library
 * @param {State} state
 */
export function clauses(library, state) {
  const lists = LINKED_KINDS.flatMap((kind) => state[kind].split(",")).map((list) => library.find(ids(list)));
  return lists.filter((anyOf) => anyOf.length > 0);
}

/**
 * The filters by attributes and kept columns.
 * @param {Library} library
 * @param {State} state
 */
export function conditions(library, state) {
  return [...new URLSearchParams(state.where)].filter(([name]) => library.facets.includes(name));
}

/**
 * The change that asks for one value of an attribute or, given none, for any.
 * @param {State} state
 * @param {string} name
 * @param {string} value
 */
export function withCondition(state, name, value) {
  const others = [...new URLSearchParams(state.where)].filter(([other]) => other !== name);
  return { where: String(new URLSearchParams(value ? [...others, [name, value]] : others)) };
}

/**
 * The change that keeps only those of the chosen papers that have the entity too.
 * @param {State} state
 * @param {Entity} entity
 * @returns {Change}
 */
export function narrowedTo(state, { kind, id }) {
  return { [kind]: [...new Set([...state[kind].split(","), id])].filter(Boolean).join() };
}

/**
 * The change that takes an entity out of the filters.
 * @param {State} state
 * @param {Entity} entity
 * @returns {Change}
 */
export function without(state, { kind, id }) {
  const lists = state[kind].split(",").map((list) => ids(list).filter((other) => other !== id));
  return { [kind]: lists.flatMap((list) => list.join(" ") || []).join() };
}

/**
 * @param {Library} library
 * @param {State} state
 * @returns {Set<Entity> | null} null when no filter is set
 */
export function chosenPapers(library, state) {
  /** @type {((paper: Entity) => boolean)[]} */
  const tests = clauses(library, state).map((anyOf) => {
    const family = new Set(anyOf.flatMap((entity) => entity.familyPapers));
    return (paper) => family.has(paper);
  });
  for (const [name, value] of conditions(library, state)) tests.push((paper) => paper.values(name).includes(value));
  const [from, to] = [Number(state.from) || -Infinity, Number(state.to) || Infinity];
  if (Number.isFinite(from) || Number.isFinite(to)) {
    tests.push(({ facts: { year } }) => year !== undefined && from <= year && year <= to);
  }
  return tests.length > 0 ? new Set(library.papers.filter((paper) => tests.every((passes) => passes(paper)))) : null;
}

/**
 * The methods to tell apart: those of the page's filter if it has several, or else those that the page was made for.
 * @param {Library} library
 * @param {State} state
 */
export function comparedMethods(library, state) {
  const several = clauses(library, state).find((anyOf) => anyOf.length > 1 && anyOf[0].kind === "method");
  return several ?? library.askedMethods;
}
