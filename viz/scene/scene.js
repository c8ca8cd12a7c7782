/** Derives what is shown from a network and the view's state. The map, the panels and saved files all read it. */

/** @import { State } from "../core/state.js" */
/** @import { Entity, Library } from "../data/library.js" */
/** @import { Network, Vertex } from "../data/network.js" */
/** @import { Palette } from "../data/payload.d.ts" */
/** @import { Projection } from "../data/projection.js" */
/** @import { KeyEntry } from "./colours.js" */
import { extent, reach } from "../core/lists.js";
import { ids, NO_FILTERS } from "../core/state.js";
import { centralities, project } from "../data/projection.js";
import { PAYLOAD } from "../data/schema.js";
import { byMethod, colouring, colourModes, distinguish, KIND_ORDER } from "./colours.js";
import { chosenPapers, comparedMethods } from "./filters.js";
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
/** @typedef {{ a: Dot, b: Dot, shared: number, arrows: number }} Line */
/** @typedef {{ group: number, name: string, parts: string[], colour: string, size: number, x: number, y: number, radius: number }} Region */

/** The parts of the state that decide which dots there are and where. */
export const SHAPING = ["focus", "hops", ...Object.keys(NO_FILTERS)];

const TYPICAL_WEIGHT = 0.25;

export class Scene {
  /** @type {Set<Entity> | null} The papers that pass the filters, or null when none is set. */
  chosen = null;
  /** @type {Projection | null} The network that they make, where the page has to make it again. */
  projection = null;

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
    this.library = library;
    this.colourModes = colourModes(network, library, methods);
    const wanted = [state.colour, library.askedMethods.length > 1 ? "method" : ""];
    this.colourMode = wanted.find((mode) => this.colourModes.has(mode)) ?? [...this.colourModes.keys()][0];
    this.chosen = twin ? twin.chosen : chosenPapers(library, state);
    const isCut = network.drawn < network.vertices.length;
    const papers = this.chosen ?? (isCut && state.focus && this.holdsAllPapers ? new Set(library.papers) : null);
    this.projection = twin ? twin.projection : papers && project(network.rule, papers);

    /** Whether the page has all that it takes to find the centrality in the network of the chosen papers. */
    this.canRescore =
      Boolean(this.chosen && this.projection) &&
      this.holdsAllPapers &&
      network.rule.kinds.every((kind) => !PAYLOAD.leastPapers[kind]);
    this.within = this.canRescore && state.within && this.projection ? centralities(this.projection) : null;
    this.measures = network.measures.filter((measure) => !this.within || measure in this.within);
    this.measure = this.measures.includes(state.size) ? state.size : this.measures[0];

    const keyOf =
      this.colourMode === "method"
        ? byMethod(methods, this.chosen, palette)
        : colouring(this.colourMode, network, library, palette, this.isChosen);
    /** @type {Dot[]} Every node that passes the filters, whether it is drawn or not. */
    this.members = network.vertices.flatMap((vertex) => {
      const { entity, x, y } = vertex;
      const papers = this.#paperCount(vertex);
      if (papers === undefined || (entity.kind !== "paper" && papers < Number(state.min))) return [];
      return { entity, vertex, x, y, papers, weight: 0, key: keyOf(vertex), lines: [] };
    });
    /** @type {Map<Entity, Dot>} */
    this.dotOf = new Map(this.members.map((dot) => [dot.entity, dot]));
    /** @type {Line[]} */
    this.lines = [];
    this.#connect();
    this.focused = library.find(ids(state.focus)).flatMap((entity) => this.dotOf.get(entity) ?? []);
    /** Whether one more step from the focus would add anything. */
    this.canWiden = false;
    if (this.focused.length > 0) this.#narrow(Number(state.hops) || 1);
    /** The nodes that a ranking lists: those in the focus, or else all the members. */
    this.listed = [...this.dotOf.values()];
    // A part that is small enough to lay out afresh also draws the nodes that the whole map has no room for.
    const drawsAll = this.projection && this.listed.length <= MAX_RELAXED && network.axis.length === 0;
    if (isCut && !drawsAll) this.#keep(new Set(this.listed.filter((dot) => dot.vertex.isDrawn)));
    const centres = library.centres.flatMap((entity) => this.dotOf.get(entity) ?? []);
    /** The dots that the map is drawn around. */
    this.centres = this.focused.length > 0 ? this.focused : centres;

    /** Largest first. */
    this.dots = [...this.dotOf.values()];
    this.#weigh();
    this.kinds = KIND_ORDER.filter((kind) => this.dots.some((dot) => dot.entity.kind === kind));
    this.isPart = this.dots.length !== network.drawn || this.dots.some((dot) => !dot.vertex.isDrawn);
    const afresh = (this.isPart || network.kind === "result") && this.dots.length <= MAX_RELAXED;
    for (const { entity, x, y } of twin?.dots ?? []) Object.assign(this.dotOf.get(entity) ?? {}, { x, y });
    const isDated = network.axis.length > 0;
    if (afresh && !twin && !isDated) relax(this.dots, this.lines);
    this.regions = afresh || isDated ? [] : this.#regions();
    if (this.colourMode === "community" && this.regions.length === 0) distinguish(this.dots, palette);
  }

  /** @param {Entity} paper */
  isChosen = (paper) => this.chosen?.has(paper) ?? true;

  get holdsAllPapers() {
    return this.library.papers.length >= PAYLOAD.papers.chosen;
  }

  /** The papers that pass the filters, whatever is drawn. */
  get papers() {
    return this.chosen ? [...this.chosen] : this.library.papers;
  }

  /**
   * @param {Dot} dot
   * @param {string} measure
   */
  score(dot, measure) {
    if (measure === "papers") return dot.papers;
    if (this.within) return this.within[measure].get(dot.entity) ?? 0;
    return this.network.scores[measure].values[dot.vertex.place];
  }

  /** @param {string} measure named with the network that it is of, where the filters leave that in doubt */
  measureName(measure) {
    const name = this.network.measureName(measure);
    if (measure === "papers" || !(this.chosen || this.focused.length > 0)) return name;
    return `${name} ${this.within ? "within the filters" : "in the whole network"}`;
  }

  /**
   * @param {Vertex} vertex
   * @returns {number | undefined} nothing, if no chosen paper leads to it
   */
  #paperCount({ entity, place }) {
    if (!this.chosen) return this.network.scores.papers.values[place];
    if (this.projection) return this.projection.papers.get(entity);
    return entity.listedPapers.filter(this.isChosen).length || undefined;
  }

  #connect() {
    const { projection, dotOf, network } = this;
    /** @type {(a: Dot | undefined, b: Dot | undefined, shared: number, arrows: number) => void} */
    const join = (a, b, shared, arrows) => {
      if (!a || !b) return;
      const line = { a, b, shared, arrows };
      this.lines.push(line);
      a.lines.push(line);
      b.lines.push(line);
    };
    /** @type {(from: Entity, to: Entity) => boolean} */
    const leads = (from, to) => projection?.arcs.get(from)?.has(to) ?? false;
    /** @type {(a: Entity, b: Entity, shared: number) => void} */
    const project = (a, b, shared) => {
      const [there, back] = [leads(a, b), leads(b, a)];
      const arrows = network.rule.directed ? Number(there) + Number(back) : 0;
      if (there || back) join(dotOf.get(there ? a : b), dotOf.get(there ? b : a), shared, arrows);
    };
    for (const { a, b, shared, arrows } of network.edges) {
      // The filters leave alone an edge that rests on no paper, as that of a query's row.
      if (projection && shared > 0) project(a.entity, b.entity, shared);
      else join(dotOf.get(a.entity), dotOf.get(b.entity), shared, arrows);
    }
    for (const { entity, vertex } of projection ? this.members.filter((dot) => !dot.vertex.isDrawn) : []) {
      for (const other of projection?.ties.get(entity)?.keys() ?? []) {
        if ((network.vertexOf.get(other)?.place ?? Infinity) < vertex.place) project(entity, other, 1);
      }
    }
  }

  /** @param {number} hops */
  #narrow(hops) {
    const near = new Set(reach(this.focused, neighbours, hops).keys());
    this.canWiden = this.lines.some(({ a, b }) => near.has(a) !== near.has(b));
    this.#keep(near);
  }

  /** @param {Set<Dot>} kept */
  #keep(kept) {
    /** @param {Line} line */
    const isInside = ({ a, b }) => kept.has(a) && kept.has(b);
    this.dotOf = new Map([...kept].map((dot) => [dot.entity, dot]));
    this.lines = this.lines.filter(isInside);
    for (const dot of kept) dot.lines = dot.lines.filter(isInside);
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
      const { name, parts, colour = -1 } = this.network.groups[group] ?? {};
      if (colour < 0 || members.length < 2) continue;
      const [[left, right], [top, bottom]] = [extent(members.map((dot) => dot.x)), extent(members.map((dot) => dot.y))];
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const [, radius] = extent(members.map((dot) => Math.hypot(dot.x - x, dot.y - y) + 16 + 36 * dot.weight));
      const tint = this.colourMode === "community" ? this.palette.groups[colour] : "";
      const disc = this.network.districts ? core(members) : { x, y, radius };
      regions.push({ group, name, parts, colour: tint, size: members.length, ...disc });
    }
    return regions.sort((a, b) => b.size - a.size);
  }
}

/**
 * The disc that holds half of the dots, which a few strays do not move.
 * @param {Dot[]} dots
 */
function core(dots) {
  /** @param {(dot: Dot) => number} value */
  const median = (value) => dots.map(value).sort((a, b) => a - b)[dots.length >> 1];
  const [x, y] = [median((dot) => dot.x), median((dot) => dot.y)];
  return { x, y, radius: median((dot) => Math.hypot(dot.x - x, dot.y - y)) + 16 };
}

/** @param {Dot} dot */
export function neighbours(dot) {
  return dot.lines.map(({ a, b }) => (a === dot ? b : a));
}
