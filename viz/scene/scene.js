/** Derives what is shown from a network and the view's state. The map, the panels and saved files all read it. */

/** @import { State } from "../core/state.js" */
/** @import { Entity, Library } from "../data/library.js" */
/** @import { Network, Vertex } from "../data/network.js" */
/** @import { Palette } from "../data/payload.d.ts" */
/** @import { KeyEntry } from "./colours.js" */
import { extent, reach } from "../core/lists.js";
import { ids } from "../core/state.js";
import { byMethod, colouring, colourModes, KIND_ORDER } from "./colours.js";
import { chosenPapers, comparedMethods, edgeTest, paperCount } from "./filters.js";
import { MAX_RELAXED, relax } from "./relax.js";

/**
 * @typedef {object} Dot
 * @property {Entity} entity
 * @property {Vertex} vertex
 * @property {number} x
 * @property {number} y
 * @property {number} papers those that pass the filters
 * @property {number} weight its size, from 0 to 1
 * @property {KeyEntry} key
 * @property {Line[]} lines
 */
/** @typedef {{ a: Dot, b: Dot, shared: number }} Line */
/** @typedef {{ group: number, name: string, parts: string[], colour: string, size: number, x: number, y: number, radius: number }} Region */

/** The parts of the state that decide which dots there are and where. */
export const SHAPING = /** @type {const} */ (["focus", "hops", "category", "method", "from", "to", "min"]);

const TYPICAL_WEIGHT = 0.25;

export class Scene {
  /**
   * @param {Network} network
   * @param {Library} library
   * @param {State} state
   * @param {Palette} palette
   * @param {Scene} [twin] an earlier scene of the same dots, whose places they keep
   */
  constructor(network, library, state, palette, twin) {
    const methods = comparedMethods(library, state);
    this.network = network;
    this.palette = palette;
    this.colourModes = colourModes(network, library, methods);
    const wanted = [state.colour, library.askedMethods.length > 1 ? "method" : ""];
    this.colourMode = wanted.find((mode) => this.colourModes.includes(mode)) ?? this.colourModes[0];
    this.measure = network.measures.includes(state.size) ? state.size : network.measures[0];
    this.chosen = chosenPapers(library, state);

    const keyOf =
      this.colourMode === "method"
        ? byMethod(methods, this.chosen, palette)
        : colouring(this.colourMode, network, library, palette);
    /** @type {Map<Entity, Dot>} */
    this.dotOf = new Map();
    for (const vertex of network.vertices) {
      const { entity, x, y } = vertex;
      const papers = paperCount(network, vertex, this.chosen);
      const least = Math.max(entity.kind === "paper" ? 0 : Number(state.min) || 0, this.chosen ? 1 : 0);
      if (papers >= least)
        this.dotOf.set(entity, { entity, vertex, x, y, papers, weight: 0, key: keyOf(vertex), lines: [] });
    }
    /** @type {Line[]} */
    this.lines = [];
    this.#connect();
    this.focused = library.find(ids(state.focus)).flatMap((entity) => this.dotOf.get(entity) ?? []);
    /** Whether one more step from the focus would add anything. */
    this.canWiden = false;
    if (this.focused.length > 0) this.#narrow(Number(state.hops) || 1);
    const centres = library.centres.flatMap((entity) => this.dotOf.get(entity) ?? []);
    /** The dots that the map is drawn around. */
    this.centres = this.focused.length > 0 ? this.focused : centres;

    /** Largest first. */
    this.dots = [...this.dotOf.values()];
    this.#weigh();
    this.kinds = KIND_ORDER.filter((kind) => this.dots.some((dot) => dot.entity.kind === kind));
    this.isPart = this.dots.length < network.vertices.length;
    const afresh = (this.isPart || network.kind === "result") && this.dots.length <= MAX_RELAXED;
    for (const { entity, x, y } of twin?.dots ?? []) Object.assign(this.dotOf.get(entity) ?? {}, { x, y });
    const isDated = network.axis.length > 0;
    if (afresh && !twin && !isDated) relax(this.dots, this.lines);
    this.regions = afresh || isDated ? [] : this.#regions();
  }

  /**
   * @param {Dot} dot
   * @param {string} measure
   */
  score(dot, measure) {
    return measure === "papers" ? dot.papers : this.network.scores[measure].values[dot.vertex.place];
  }

  #connect() {
    const holds = edgeTest(this.network, this.chosen);
    for (const edge of this.network.edges) {
      const a = this.dotOf.get(edge.a.entity);
      const b = this.dotOf.get(edge.b.entity);
      if (!a || !b || !holds(edge)) continue;
      const line = { a, b, shared: edge.shared };
      this.lines.push(line);
      a.lines.push(line);
      b.lines.push(line);
    }
  }

  /** @param {number} hops */
  #narrow(hops) {
    const near = reach(this.focused, neighbours, hops);
    /** @param {Line} line */
    const isInside = ({ a, b }) => near.has(a) && near.has(b);
    this.canWiden = this.lines.some(({ a, b }) => near.has(a) !== near.has(b));
    this.dotOf = new Map([...near.keys()].map((dot) => [dot.entity, dot]));
    this.lines = this.lines.filter(isInside);
    for (const dot of near.keys()) dot.lines = dot.lines.filter(isInside);
  }

  /** A dot grows with its score. The median dot is about as large whether the scores are alike or far apart. */
  #weigh() {
    const scores = new Map(this.dots.map((dot) => [dot, this.score(dot, this.measure)]));
    const sorted = Float64Array.from(scores.values()).sort();
    const [median, most] = [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
    const power = Math.max(0.3, Math.min(0.5, Math.log(TYPICAL_WEIGHT) / Math.log(median / most) || 0.5));
    for (const [dot, score] of scores) {
      dot.weight = score > 0 ? Math.min((TYPICAL_WEIGHT * score) / median, (score / most) ** power) : 0;
    }
    this.dots.sort((a, b) => b.weight - a.weight || b.lines.length - a.lines.length);
  }

  /** @returns {Region[]} the discs of the communities, largest first */
  #regions() {
    const regions = [];
    for (const [group, members] of Map.groupBy(this.dots, (dot) => dot.vertex.group)) {
      const { name, parts, colour } = this.network.groups[group];
      if (colour < 0 || members.length < 2) continue;
      const [[left, right], [top, bottom]] = [extent(members.map((dot) => dot.x)), extent(members.map((dot) => dot.y))];
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const [, radius] = extent(members.map((dot) => Math.hypot(dot.x - x, dot.y - y) + 16 + 36 * dot.weight));
      const tint = this.colourMode === "community" ? this.palette.groups[colour] : "";
      regions.push({ group, name, parts, colour: tint, size: members.length, x, y, radius });
    }
    return regions.sort((a, b) => b.size - a.size);
  }
}

/** @param {Dot} dot */
export function neighbours(dot) {
  return dot.lines.map(({ a, b }) => (a === dot ? b : a));
}
