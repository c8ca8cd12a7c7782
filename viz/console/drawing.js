/** Makes a network of the nodes in an answer. */

/** @import { Entity } from "../data/library.js" */
/** @import { PackedNetwork, Scores } from "../data/payload.d.ts" */
/** @import { Explorer } from "../explorer.js" */
/** @import { Answer, Term } from "./client.js" */
import { tally } from "../core/lists.js";
import { counted, number } from "../core/text.js";
import { behind, project } from "../data/projection.js";
import { KIND_ORDER } from "../scene/colours.js";
import { MAX_RELAXED } from "../scene/relax.js";
import { entityOf } from "./results.js";

/**
 * The answer's nodes, with the edges that they have in the graph, and one from each row's first node to its others.
 * @param {Explorer} explorer
 * @param {Answer} answer
 * @returns {PackedNetwork}
 */
export function answerNetwork(explorer, answer) {
  const rows = answer.rows.map((row) => row.flatMap((term) => entityOf(explorer, term) ?? []));
  const all = [...new Set(rows.flat())];
  const entities = all.slice(0, MAX_RELAXED);
  const placeOf = new Map(entities.map((entity, place) => [entity, place]));

  const isMixed = entities.some((entity) => entity.kind !== entities[0].kind);
  const home = isMixed || entities.length === 0 ? undefined : explorer.atlas.homeOf(entities[0]);
  /** @type {PackedNetwork["rule"]} */
  const given = { type: "given", relations: [], kinds: [], directed: false };
  const rule = home?.rule ?? given;
  const ties =
    home && entities[0].kind !== "paper" && project(rule, new Set(entities.flatMap((each) => each.papers)))?.ties;

  /** @type {Map<string, number[]>} */
  const edges = new Map();
  /** @type {(a: Entity, b: Entity) => void} */
  const join = (a, b) => {
    const [low, high] = [placeOf.get(a) ?? -1, placeOf.get(b) ?? -1].sort((x, y) => x - y);
    const key = `${low} ${high}`;
    if (low >= 0 && low < high && !edges.has(key))
      edges.set(key, [low, high, behind(rule, a, b, () => true).papers.length]);
  };
  for (const [first, ...others] of rows) for (const other of others) join(first, other);
  // Nodes of one kind are linked as on that kind's own map, and a mixture by the graph's own edges.
  for (const entity of entities) {
    const others = ties ? (ties.get(entity)?.keys() ?? []) : Object.values(entity.links).flat();
    for (const other of others) join(entity, other);
  }

  const degrees = new Map(tally([...edges.values()].flatMap((edge) => edge.slice(0, 2))));
  const indexOf = new Map(explorer.library.entities.map((entity, index) => [entity, index]));
  const absent = new Set(answer.rows.flat().flatMap((term) => (isAbsent(explorer, term) ? [term?.value] : [])));
  const notes = [
    all.length > entities.length && `Drawn: the first ${number(entities.length)} of ${counted(all.length, "node")}.`,
    absent.size > 0 && `Not drawn, because this page does not hold them: ${counted(absent.size, "node")}.`,
  ];
  const zeros = entities.map(() => 0);
  return {
    nodes: entities.map((entity) => indexOf.get(entity) ?? 0),
    x: zeros,
    y: zeros,
    membership: zeros,
    groups: [],
    rule: given,
    edges: [...edges.values()].flat(),
    scores: {
      papers: ranked(entities.map((entity) => entity.count)),
      degree: ranked(entities.map((_, place) => degrees.get(place) ?? 0)),
    },
    totals: Object.fromEntries(tally(all.map((entity) => entity.kind))),
    note: notes.filter(Boolean).join(" "),
  };
}

/**
 * @param {Explorer} explorer
 * @param {Term | undefined} term
 */
function isAbsent(explorer, term) {
  const isNode =
    term?.type === "uri" && KIND_ORDER.some((kind) => term.value.startsWith(`${explorer.payload.base}${kind}/`));
  return isNode && !entityOf(explorer, term);
}

/**
 * @param {number[]} values
 * @returns {Scores}
 */
function ranked(values) {
  return { values, ranks: values.map((value) => 1 + values.filter((other) => other > value).length), sampled: false };
}
