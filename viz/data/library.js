/** Every node that the page holds, linked to each other. */

/** @import { Kind, PackedNode, Payload, Role } from "./payload.d.ts" */
import { reach } from "../core/lists.js";
import { KINDS, PAPER_RELATIONS } from "./schema.js";

/** @typedef {{ method: Entity, role: Role, sentence: string, spellings: string[] }} Mention */

/** @type {never[]} */
const NONE = [];
const CATCH_ALL = /^(everything else|general|misc(ellaneous)?|others?)$/i;
const TITLE_HEAD = /^([^“:]{3,24}): /;
/** A paper without a title is labelled with its opening words and its byline. */
const QUOTED_BYLINE = /^“.*” \((.+)\)$/;

export class Entity {
  /** @type {Entity[]} The papers that name this entity itself; a paper's is that paper. */
  papers = [];
  /** @type {Record<string, Entity[]>} For each relation, the entities that it leads to. */
  links = {};
  /** @type {Entity[]} The entities of every kind that a paper has. */
  parts = NONE;
  /** @type {Entity[]} */ narrower = [];
  /** @type {Mention[]} */ mentions = NONE;

  /** @param {PackedNode} facts */
  constructor(facts) {
    this.facts = facts;
    this.id = facts.id;
    this.kind = /** @type {Kind} */ (facts.id.slice(0, facts.id.indexOf("/")));
    this.name = facts.name;
    /** The name, with what tells it from its namesakes. */
    this.fullName = facts.hint ? `${facts.name} (${facts.hint})` : facts.name;
    /** For the map and other tight places. */
    this.shortName = facts.name;
    this.count = this.kind === "paper" ? 1 : (facts.count ?? 0);
  }

  /** @param {string} relation */
  linked(relation) {
    return this.links[relation] ?? NONE;
  }

  get broader() {
    return this.linked("broader");
  }

  get authors() {
    return this.linked("creator");
  }

  get categories() {
    return this.linked("subject");
  }

  get methods() {
    return this.linked("mentions");
  }

  get cites() {
    return this.linked("cites");
  }

  /** @returns {Entity} the broadest category above this one */
  get area() {
    return this.broader[0]?.area ?? this;
  }

  /** The papers of this entity and of all that are narrower. */
  get familyPapers() {
    const family = [...reach(/** @type {Entity[]} */ ([this]), (entity) => entity.narrower).keys()];
    return [...new Set(family.flatMap((entity) => entity.papers))];
  }

  /** The papers that a card lists: an area's include those of its topics. */
  get listedPapers() {
    return KINDS[this.kind].includesNarrower ? this.familyPapers : this.papers;
  }
}

export class Library {
  /** @param {Payload} payload */
  constructor({ nodes, askedMethods, centres }) {
    this.entities = nodes.map((facts) => new Entity(facts));
    this.byId = new Map(this.entities.map((entity) => [entity.id, entity]));
    this.askedMethods = this.find(askedMethods);
    this.centres = this.find(centres);
    this.papers = this.ofKind("paper");
    for (const entity of this.entities) {
      for (const [relation, places] of Object.entries(entity.facts.links ?? {})) {
        entity.links[relation] = places.map((place) => this.entities[place]);
      }
      for (const parent of entity.broader) parent.narrower.push(entity);
    }
    for (const paper of this.papers) this.#linkPaper(paper);
    shorten(this.ofKind("category"), (name) => name.split(" · ").at(-1));
    shorten(this.papers, (name) => (name.match(QUOTED_BYLINE) ?? name.match(TITLE_HEAD))?.[1]);
    this.years = [...new Set(this.papers.flatMap((paper) => paper.facts.year ?? []))].sort((a, b) => a - b);
  }

  /** @param {Kind} kind */
  ofKind(kind) {
    return this.entities.filter((entity) => entity.kind === kind);
  }

  /** @param {string[]} ids of which the unknown are passed over */
  find(ids) {
    return ids.flatMap((id) => this.byId.get(id) ?? []);
  }

  /** @param {Entity} paper */
  #linkPaper(paper) {
    const { mentions = [], text = "" } = paper.facts;
    paper.parts = PAPER_RELATIONS.flatMap((relation) => paper.linked(relation));
    paper.mentions = mentions.map(([method, role, sentence, spellings]) => ({
      method: this.entities[method],
      role,
      sentence: typeof sentence === "string" ? sentence : text.slice(...sentence),
      spellings,
    }));
    for (const entity of [paper, ...paper.parts]) entity.papers.push(paper);
  }
}

/**
 * Gives each entity a part of its name as its short name, unless another would have the same or it says nothing.
 * @param {Entity[]} entities
 * @param {(name: string) => string | undefined} partOf
 */
function shorten(entities, partOf) {
  for (const [part, [entity, namesake]] of Map.groupBy(entities, (each) => partOf(each.name))) {
    if (part && !namesake && !CATCH_ALL.test(part)) entity.shortName = part;
  }
}

/**
 * @param {Entity} a
 * @param {Entity} b
 */
export function sharedPapers(a, b) {
  const [fewer, more] = a.papers.length < b.papers.length ? [a, b] : [b, a];
  return fewer.papers.filter((paper) => paper === more || paper.parts.includes(more));
}

/**
 * The authors who wrote in both of two categories.
 * @param {Entity} a
 * @param {Entity} b
 */
export function sharedAuthors(a, b) {
  const inFirst = new Set(a.papers.flatMap((paper) => paper.authors));
  return [...new Set(b.papers.flatMap((paper) => paper.authors))].filter((author) => inFirst.has(author));
}
