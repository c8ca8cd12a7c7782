/** The data that kg/explorer embeds in the page. A number that stands for a node is its place in `Payload.nodes`. */

export type Kind = string;
export type Role = "proposed" | "compared" | "mentioned";

/** The sentence is given as its span in the abstract wherever the abstract holds it. */
export type PackedMention = [method: number, role: Role, sentence: string | [number, number], spellings: string[]];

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
}

export interface PackedNetwork {
  nodes: number[];
  x: number[];
  y: number[];
  /** Of a map along a time axis: each year, or 0 for none, with the left and right edge of its band. */
  axis?: [year: number, left: number, right: number][];
  membership: number[];
  groups: Group[];
  /** Triples of two places in `nodes` and the number of papers behind their edge. */
  edges: number[];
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
  isFilter: boolean;
  includesNarrower: boolean;
}

/** The headings under which a card lists the relation's targets and its sources. */
export interface RelationSchema {
  section: string;
  inverse: string;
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
  /** The ids of the methods that chose the papers, if there were several. */
  askedMethods: string[];
  /** The ids of the nodes that the page was made around. */
  centres: string[];
  /** What was left out of the page's papers and abstracts. */
  notes: string[];
  palettes: Record<"light" | "dark", Palette>;
  /** The most nodes and edges with which a whole map is handed to vis-network. */
  live: { nodes: number; edges: number };
  nodes: PackedNode[];
  networks: Record<string, PackedNetwork>;
}
