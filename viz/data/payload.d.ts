/** The data that kg/explorer embeds in the page. A number that stands for a node is its place in `Payload.nodes`. */

export type Kind = string;
export type Role = "proposed" | "compared" | "mentioned";

/** A sentence is given as its span in the abstract wherever the abstract holds it. */
export type Sentence = string | [number, number];
export type PackedMention = [node: number, role: Role, sentence: Sentence, spellings: string[]];
/** An edge between two other nodes, which a paper supports. The relation is a place in the schema's list. */
export type PackedClaim = [source: number, relation: number, target: number, sentence: Sentence];

export interface PackedNode {
  id: string;
  name: string;
  hint?: string;
  aliases?: string[];
  /** The node's papers in the selection, whether the page holds them or not. */
  count?: number;
  /** For each relation, the nodes that it leads to. */
  links?: Record<string, number[]>;
  mentions?: PackedMention[];
  claims?: PackedClaim[];
  /** For each relation, how many of its targets the page does not hold. */
  unlisted?: Record<string, number>;
  /** The user's own columns. */
  columns?: Record<string, string | number | boolean | string[]>;
  retracted?: boolean;
  citation_count?: number;
  bibtex?: string;
  keywords?: string[];
  text?: string;
  textOmitted?: boolean;
  year?: number;
  venue?: string;
  url?: string;
  doi?: string;
}

/** Ranks are among all nodes of the same kind in the network, drawn or not. */
export interface Scores {
  values: number[];
  ranks: number[];
  sampled: boolean;
}

export interface Group {
  name: string;
  /** The name as its leading trait and the rest. */
  parts: string[];
  /** A place in the palette, or -1 for a small group that stands alone. */
  colour: number;
  /** Its members in the whole network or, in a page of some nodes, among those. */
  size: number;
}

/** How papers make a network. A "coupled" or "given" one keeps its edges under any filter. */
export interface Rule {
  type: "shared" | "coupled" | "bridged" | "direct" | "given";
  relations: string[];
  kinds: Kind[];
  directed: boolean;
  /** Whether a node with no edge is left out. */
  isLinkedOnly?: boolean;
  /** What a paper with so many nodes adds to each pair of them. One with more makes no pairs. */
  weights?: number[];
  minShared?: number;
}

export interface PackedNetwork {
  /** Those with a position come first. The rest are not drawn on the whole map. */
  nodes: number[];
  x: number[];
  y: number[];
  /** Of a map along a time axis: each year, or 0 for none, with the left and right edge of its band. */
  axis?: [year: number, left: number, right: number][];
  /** Of a map whose communities are not discs: each one under its own name, and then their named parts. */
  districts?: [name: string, group: number, x: number, y: number, radius: number][] | null;
  /** Of a citation map: the nodes of its main path, the oldest first. */
  mainPath?: number[];
  namesAsCited?: boolean;
  membership: number[];
  groups: Group[];
  /** Triples of two places in `nodes` and the number of papers behind their edge. */
  edges: number[];
  /** Of a directed network's edges, those that lead both ways. */
  mutual?: number[];
  rule: Rule;
  scores: Record<string, Scores>;
  totals: Record<Kind, number>;
  note: string;
}

export interface Palette {
  groups: string[];
  years: string[];
  muted: string;
}

export interface KindSchema {
  plural: string;
  /** By vis-network's name. */
  shape: string;
  /** The network in which it is ranked. */
  network: string;
  /** The relation by which a paper has it; empty for papers. */
  relation: string;
  /** The further keys that its nodes may have. */
  attributes: string[];
  rdfClass: string;
  rdfScores: string[];
  isFilter: boolean;
  isPrimary: boolean;
  /** Whether papers only point to it, as to a cited work. */
  isOutside: boolean;
  /** Whether it says what a paper is about. */
  isTopic: boolean;
  includesNarrower: boolean;
  /** A paper with more nodes of this kind does not link them to each other; 0 for no limit. */
  maxGroup: number;
}

/** The headings under which a card lists the relation's targets and its sources. */
export interface RelationSchema {
  section: string;
  inverse: string;
  source: Kind;
  target: Kind;
  rdf: string;
  /** In SPARQL. */
  path: string;
  /** The properties of its evidence node; empty where it has none. */
  evidence: { link: string; source: string; predicate: string; target: string };
  roles: Record<string, string>;
  isQuoted: boolean;
}

export interface NetworkSchema {
  title: string;
  meaning: string;
}

export interface Payload {
  schema: {
    kinds: [Kind, KindSchema][];
    relations: [string, RelationSchema][];
    networks: [string, NetworkSchema][];
  };
  title: string;
  /** A node's IRI is this and its id. */
  base: string;
  opening: string;
  /** Of a served page: the build of the graph that it shows. */
  build: string;
  /** The ids of the methods that chose the papers, if there were several. */
  askedMethods: string[];
  /** The ids of the nodes that the page was made around. */
  centres: string[];
  /** How many papers passed the command's `filters`, and how many of them the page would hold without limits. */
  papers: { chosen: number; wanted: number; filters: string };
  /** For a kind whose rarer nodes are left out, the fewest papers that earn a place. */
  leastPapers: Record<Kind, number>;
  /** The attributes and kept columns that sort papers into a few classes, each with its RDF property. */
  facets: Record<string, string>;
  /** What was left out of the page's papers and abstracts. */
  notes: string[];
  palettes: Record<"light" | "dark", Palette>;
  /** The most nodes and edges with which a whole map is handed to vis-network. */
  live: { nodes: number; edges: number };
  nodes: PackedNode[];
  networks: Record<string, PackedNetwork>;
}
