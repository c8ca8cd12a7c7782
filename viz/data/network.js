/** One of the page's networks, with the positions, communities and scores that were computed beforehand. */

/** @import { Entity, Library } from "./library.js" */
/** @import { PackedNetwork } from "./payload.d.ts" */
import { KINDS, NETWORKS } from "./schema.js";

/** @typedef {{ entity: Entity, place: number, x: number, y: number, group: number, isDrawn: boolean }} Vertex */
/** @typedef {{ a: Vertex, b: Vertex, shared: number, arrows: number }} Edge One arrow points at `b`, and a second at `a`. */

/** @type {Record<string, { name: string, meaning: string }>} */
export const MEASURES = {
  pagerank: { name: "PageRank", meaning: "Being tied to others who are themselves central" },
  papers: { name: "Papers", meaning: "The number of papers" },
  degree: { name: "Degree", meaning: "The number of neighbours" },
  strength: { name: "Strength", meaning: "The total weight of the ties" },
  betweenness: { name: "Betweenness", meaning: "Lying on the shortest chains between others" },
  harmonic: { name: "Harmonic", meaning: "Being few steps from all others" },
  eigenvector: { name: "Eigenvector", meaning: "Belonging to the most tightly knit core" },
};

export class Network {
  /**
   * @param {string} kind
   * @param {PackedNetwork} packed
   * @param {Library} library
   */
  constructor(kind, packed, library) {
    this.kind = kind;
    this.groups = packed.groups;
    this.axis = packed.axis ?? [];
    this.districts = packed.districts ?? null;
    this.mainPath = (packed.mainPath ?? []).map((node) => library.entities[node]);
    this.namesAsCited = packed.namesAsCited ?? false;
    this.scores = packed.scores;
    this.totals = packed.totals;
    /** The nodes of the whole network, of which the page may hold only some. */
    this.total = Object.values(packed.totals).reduce((sum, count) => sum + count, 0);
    this.note = packed.note;
    this.rule = packed.rule;
    /** How many nodes the whole map draws. */
    this.drawn = packed.x.length;
    /** @type {Vertex[]} */
    this.vertices = packed.nodes.map((node, place) => ({
      entity: library.entities[node],
      place,
      x: packed.x[place] ?? 0,
      y: packed.y[place] ?? 0,
      isDrawn: place < this.drawn,
      group: packed.membership[place],
    }));
    this.vertexOf = new Map(this.vertices.map((vertex) => [vertex.entity, vertex]));
    /** @type {Edge[]} */
    this.edges = [];
    const mutual = new Set(packed.mutual);
    for (let at = 0; at < packed.edges.length; at += 3) {
      const a = this.vertices[packed.edges[at]];
      const b = this.vertices[packed.edges[at + 1]];
      const shared = packed.edges[at + 2];
      this.edges.push({ a, b, shared, arrows: this.rule.directed && shared > 0 ? 1 + Number(mutual.has(at / 3)) : 0 });
    }
  }

  /**
   * What the map calls an entity. On a map of citations that is "Tarn 2020", as a citation would.
   * @param {Entity} entity
   */
  nameOf(entity) {
    const [year] = this.namesAsCited ? entity.values("year") : [];
    if (!year) return entity.shortName;
    const first =
      entity.kind === "paper"
        ? entity.authors[0]?.name.replace(/,? (Jr|Sr|II|III)\.?$/, "").match(/(?:\b\p{Ll}+ )*\S+$/u)?.[0]
        : entity.name.match(/^([^,]+?)(?: [\p{Lu}.-]{1,3}| (?:\p{Lu}\.-?)+\p{Lu}?)*, \d{4}\b/u)?.[1];
    return first ? `${first} ${year}${entity.facts.retracted ? " (retracted)" : ""}` : entity.shortName;
  }

  get measures() {
    return Object.keys(MEASURES).filter((measure) => measure in this.scores);
  }

  /** @param {string} measure */
  measureName(measure) {
    return MEASURES[measure].name + (this.scores[measure]?.sampled ? " (sampled)" : "");
  }
}

/** The page's networks, each unpacked when it is first needed. */
export class Atlas {
  /** @type {Map<string, Network>} */
  #unpacked = new Map();
  #packed;
  #library;

  /**
   * @param {Record<string, PackedNetwork>} packed
   * @param {Library} library
   */
  constructor(packed, library) {
    this.#packed = packed;
    this.#library = library;
  }

  get kinds() {
    return Object.keys(NETWORKS).filter((kind) => kind in this.#packed);
  }

  /** @param {string} kind */
  get(kind) {
    const network = this.#unpacked.get(kind) ?? new Network(kind, this.#packed[kind], this.#library);
    this.#unpacked.set(kind, network);
    return network;
  }

  /**
   * @param {string} kind
   * @param {PackedNetwork} packed
   */
  set(kind, packed) {
    this.#packed[kind] = packed;
    this.#unpacked.delete(kind);
  }

  /**
   * The network in which an entity is best seen and ranked, if any has it.
   * @param {Entity} entity
   */
  homeOf(entity) {
    const own = KINDS[entity.kind].network;
    const kind = [own, "all", ...this.kinds].find(
      (each) => this.#packed[each]?.totals[entity.kind] && this.get(each).vertexOf.has(entity),
    );
    return kind ? this.get(kind) : undefined;
  }
}
