/** What the open card picks out on the map. */

/** @import { State } from "../core/state.js" */
/** @import { Entity, Library } from "../data/library.js" */
/** @import { Dot, Line, Scene } from "./scene.js" */
import { reach } from "../core/lists.js";
import { ids } from "../core/state.js";
import { neighbours } from "./scene.js";

/**
 * @typedef {object} Spotlight
 * @property {Dot[]} leads ringed, and named before all others
 * @property {Set<Dot>} dots kept bright while the rest fade
 * @property {Set<Line>} lines drawn boldly
 * @property {number} [group] the community whose card is open
 */

/**
 * @param {Scene} scene
 * @param {Library} library
 * @param {State} state
 * @returns {Spotlight | null}
 */
export function spotlight(scene, library, state) {
  if (state.group) {
    const group = Number(state.group);
    const members = among(scene.dots.filter((dot) => dot.vertex.group === group));
    return members && { ...members, group };
  }
  const entities = library.find(ids(state.path || state.edge || state.node));
  const dots = entities.flatMap((entity) => scene.dotOf.get(entity) ?? []);
  if (state.path || state.edge) return dots.length === 2 ? along(state.path ? chain(dots[0], dots[1]) : dots) : null;
  if (dots.length === 0) return among(entities.flatMap((entity) => related(entity, scene)));
  const [lead] = dots;
  if (scene.focused.includes(lead)) return { leads: [lead], dots: new Set(scene.dots), lines: new Set() };
  return { leads: [lead], dots: new Set([lead, ...neighbours(lead)]), lines: new Set(lead.lines) };
}

/**
 * A chain of coauthors with the fewest steps, or no dots where there is none. In the whole graph it runs through
 * their papers, and never through a category, a method or a citation.
 * @param {Dot} start
 * @param {Dot} end
 */
export function chain(start, end) {
  /** @type {(a: Dot, b: Dot) => boolean} */
  const isStep = (a, b) => a.entity.kind === "author" && (b.entity.kind === "author" || b.entity.kind === "paper");
  const cameFrom = reach([end], (dot) => neighbours(dot).filter((other) => isStep(dot, other) || isStep(other, dot)));
  const steps = [];
  for (let dot = cameFrom.has(start) ? start : null; dot; dot = cameFrom.get(dot) ?? null) steps.push(dot);
  return steps;
}

/**
 * Stands in for an entity that is not on this map: a paper's authors, a method's users, an author's methods.
 * @param {Entity} entity
 * @param {Scene} scene
 */
function related(entity, scene) {
  if (scene.network.vertexOf.has(entity)) return [];
  const parts = entity.listedPapers
    .filter(scene.isChosen)
    .flatMap((paper) => (scene.network.totals.paper ? [paper] : paper.parts))
    .filter((part) => part.kind !== entity.kind);
  return parts.flatMap((part) => scene.dotOf.get(part) ?? []);
}

/** @param {Dot[]} dots */
function among(dots) {
  return dots.length > 0 ? { leads: [], dots: new Set(dots), lines: new Set() } : null;
}

/** @param {Dot[]} steps */
function along(steps) {
  const lines = steps.slice(1).flatMap((dot, at) => dot.lines.filter(({ a, b }) => a === steps[at] || b === steps[at]));
  const leads = [...new Set([...steps.slice(0, 1), ...steps.toReversed()])]; // its ends are named first
  return steps.length > 0 ? { leads, dots: new Set(steps), lines: new Set(lines) } : null;
}
