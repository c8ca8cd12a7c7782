/** Makes a network from some papers by the rule that the schema declares for it, and says what stands behind an edge. */

/** @import { Entity } from "./library.js" */
/** @import { Rule } from "./payload.d.ts" */
import { reach } from "../core/lists.js";
import { sharedPapers } from "./library.js";
import { KINDS } from "./schema.js";

/** @typedef {Map<Entity, Map<Entity, number>>} Ties For each node, the weight of its edge to each other one. */
/**
 * @typedef {object} Projection
 * @property {Map<Entity, number>} papers of each node
 * @property {Ties} ties
 * @property {Ties} arcs the ties that lead from each node, which in an undirected network are all
 */

const DAMPING = 0.85;
const PAGERANK_STEPS = 100;

/** @param {Rule} rule */
export function isProjected({ type }) {
  return type === "direct" || type === "shared" || type === "bridged";
}

/**
 * @param {Rule} rule
 * @param {Set<Entity>} papers
 * @returns {Projection | null} null if the page cannot make such a network
 */
export function project(rule, papers) {
  if (!isProjected(rule)) return null;
  const made = (rule.type === "direct" ? direct : paired)(rule, papers);
  for (const [node, ties] of rule.isLinkedOnly ? made.ties : []) if (ties.size === 0) made.papers.delete(node);
  return made;
}

/**
 * @param {Rule} rule
 * @param {Set<Entity>} papers
 * @returns {Projection}
 */
function paired(rule, papers) {
  const [relation, through] = rule.relations;
  /** @type {Map<Entity, number>} */
  const counts = new Map();
  for (const paper of papers) for (const node of paper.linked(relation)) counts.set(node, (counts.get(node) ?? 0) + 1);
  /** @type {(groups: Entity[][], weight: (at: number) => number) => Ties} */
  const pairs = (groups, weight) => {
    const ties = new Map([...counts.keys()].map((node) => [node, new Map()]));
    groups.forEach((group, at) => {
      for (const a of weight(at) ? group : []) {
        const own = ties.get(a) ?? new Map();
        for (const b of group) if (a !== b) own.set(b, (own.get(b) ?? 0) + weight(at));
      }
    });
    return ties;
  };
  if (rule.type === "bridged") {
    const bridges = new Set([...papers].flatMap((paper) => paper.linked(through)));
    const reached = [...bridges].map((bridge) => [
      ...new Set(bridge.linking(through).flatMap((paper) => (papers.has(paper) ? paper.linked(relation) : []))),
    ]);
    const ties = pairs(reached, () => 1);
    return { papers: counts, ties, arcs: ties };
  }
  const groups = [...papers].map((paper) => paper.linked(relation));
  const weights = [...papers].map((paper) => groupWeight(rule, paper));
  const ties = pairs(groups, (at) => weights[at]);
  const { minShared = 1 } = rule;
  for (const [a, shared] of minShared > 1 ? pairs(groups, (at) => Math.sign(weights[at])) : []) {
    for (const [b, count] of shared) if (count < minShared) ties.get(a)?.delete(b);
  }
  return { papers: counts, ties, arcs: ties };
}

/**
 * @param {Rule} rule
 * @param {Entity} paper
 */
function groupWeight({ relations: [relation], weights = [] }, paper) {
  return weights[paper.linked(relation).length + (paper.facts.unlisted?.[relation] ?? 0)] ?? 0;
}

/**
 * @param {Rule} rule
 * @param {Set<Entity>} papers
 * @returns {Projection}
 */
function direct({ relations, kinds, directed }, papers) {
  const own = [...papers].flatMap((paper) => [paper, ...paper.parts]);
  const reached = [...reach(own, (entity) => entity.broader).keys()].filter(({ kind }) => kinds.includes(kind));
  /** @type {Ties[]} */
  const [ties, arcs] = [0, 1].map(() => new Map(reached.map((node) => [node, new Map()])));
  /** @type {(source: Entity, target: Entity) => void} */
  const join = (source, target) => {
    if (source === target || !ties.has(source) || !ties.has(target)) return;
    arcs.get(source)?.set(target, 1);
    ties.get(source)?.set(target, 1);
    ties.get(target)?.set(source, 1);
  };
  for (const node of reached) for (const name of relations) for (const target of node.linked(name)) join(node, target);
  for (const { source, relation, target } of [...papers].flatMap((paper) => paper.claims)) {
    if (relations.includes(relation)) join(source, target);
  }
  const nodes = kinds.includes("paper") ? reached : reached.filter((node) => ties.get(node)?.size);
  /** @param {Entity} node */
  const count = (node) => node.listedPapers.filter((paper) => papers.has(paper)).length;
  return { papers: new Map(nodes.map((node) => [node, count(node)])), ties, arcs: directed ? arcs : ties };
}

/**
 * The measures that the page can work out for itself.
 * @param {Projection} projection
 * @returns {Record<string, Map<Entity, number>>}
 */
export function centralities({ papers, ties, arcs }) {
  const nodes = [...papers.keys()];
  const placeOf = new Map(nodes.map((node, place) => [node, place]));
  /** @type {(edges: Ties, node: Entity) => number} */
  const total = (edges, node) => [...(edges.get(node)?.values() ?? [])].reduce((sum, weight) => sum + weight, 0);
  const steps = nodes.flatMap((node, from) => {
    const share = DAMPING / total(arcs, node);
    return [...(arcs.get(node) ?? [])].map(([other, weight]) => ({
      from,
      to: placeOf.get(other) ?? 0,
      share: share * weight,
    }));
  });
  let visits = new Float64Array(nodes.length).fill(1);
  for (let step = 0; step < PAGERANK_STEPS; step++) {
    const next = new Float64Array(nodes.length).fill(1);
    for (const { from, to, share } of steps) next[to] += visits[from] * share;
    visits = next;
  }
  const sum = visits.reduce((a, b) => a + b, 0);
  /** @param {(node: Entity, place: number) => number} value */
  const column = (value) => new Map(nodes.map((node, place) => [node, Number(value(node, place).toPrecision(6))]));
  return {
    pagerank: column((_, place) => visits[place] / sum),
    papers,
    degree: column((node) => ties.get(node)?.size ?? 0),
    strength: column((node) => total(ties, node)),
  };
}

/**
 * What links two entities: the papers and, where the rule joins them through other nodes, those.
 * @param {Rule} rule of the map in view
 * @param {Entity} a
 * @param {Entity} b
 * @param {(paper: Entity) => boolean} isChosen
 * @returns {{ papers: Entity[], through: Entity[] }}
 */
export function behind(rule, a, b, isChosen) {
  const [relation, bridge] = rule.relations;
  /** @type {(first: Entity[], second: Entity[]) => Entity[]} */
  const common = (first, second) => {
    const others = new Set(second);
    return [...new Set(first)].filter((each) => others.has(each));
  };
  const isOwn = rule.kinds.includes(a.kind) && rule.kinds.includes(b.kind);
  if (isOwn && rule.type === "coupled") return { papers: [], through: common(a.linked(relation), b.linked(relation)) };
  if (isOwn && rule.type === "shared") {
    return { papers: common(a.linking(relation), b.linking(relation)).filter(isChosen), through: [] };
  }
  if (isOwn && rule.type === "bridged") {
    const [first, second] = [a, b].map((node) => node.papers.filter(isChosen));
    /** @param {Entity[]} papers */
    const bridges = (papers) => papers.flatMap((paper) => paper.linked(bridge));
    const through = new Set(common(bridges(first), bridges(second)));
    const papers = [...new Set([...first, ...second])].filter((each) =>
      each.linked(bridge).some((x) => through.has(x)),
    );
    return { papers, through: [...through] };
  }
  const claims = claimsBetween(a, b).filter((claim) => rule.relations.includes(claim.relation));
  const papers = claims.length > 0 ? [...new Set(claims.map((claim) => claim.paper))] : sharedPapers(a, b);
  return { papers: papers.filter(isChosen), through: [] };
}

/**
 * @param {Entity} a
 * @param {Entity} b
 */
export function claimsBetween(a, b) {
  return a.claims.filter(({ source, target }) => (source === a && target === b) || (source === b && target === a));
}

/**
 * Whether a paper links its entities of a kind to each other, as one with too long a byline does not.
 * @param {Entity} paper
 * @param {string} kind
 */
export function linksItsOwn(paper, kind) {
  return paper.ofKind(kind).length <= (KINDS[kind].maxGroup || Infinity);
}
