/** Every node that the page holds, linked to each other. */

/** @import { Kind, PackedNode, Payload, Role, Sentence } from "./payload.d.ts" */
import { reach } from "../core/lists.js";
import { KINDS, PAPER_RELATIONS, PAYLOAD } from "./schema.js";

/** @typedef {{ entity: Entity, role: Role, sentence: string, spellings: string[] }} Mention */
/** @typedef {{ paper: Entity, source: Entity, relation: string, target: Entity, sentence: string }} Claim */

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
  /** @type {Record<string, Entity[]>} For each relation, the entities that lead to it. */
  backlinks = {};
  /** @type {Entity[]} The entities of every other kind that a paper has. */
  parts = NONE;
  /** @type {Mention[]} */ mentions = NONE;
  /** @type {Claim[]} Those that a paper makes, or that are made of any other entity. */
  claims = [];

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

  /** @param {string} relation */
  linking(relation) {
    return this.backlinks[relation] ?? NONE;
  }

  /** @param {Kind} kind of the entities that this paper has */
  ofKind(kind) {
    return this.linked(KINDS[kind].relation).filter((entity) => entity.kind === kind);
  }

  /**
   * @param {string} name of an attribute or a kept column
   * @returns {unknown}
   */
  value(name) {
    const { columns = {} } = this.facts;
    if (Object.hasOwn(columns, name)) return columns[name];
    return KINDS[this.kind].attributes.includes(name) ? Reflect.get(this.facts, name) : undefined;
  }

  /**
   * The same as a list of texts.
   * @param {string} name
   */
  values(name) {
    return [this.value(name) ?? []]
      .flat()
      .map((each) => (each === true ? "yes" : each === false ? "no" : String(each)));
  }

  get narrower() {
    return this.linking("broader");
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

  /** Its name as a filter, which takes in what stands under it. That goes without saying of an area. */
  get familyName() {
    const isFamily = this.narrower.length > 0 && !KINDS[this.kind].includesNarrower;
    return isFamily ? `${this.fullName} and those under it` : this.fullName;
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
  constructor({ nodes, askedMethods, centres, facets }) {
    this.entities = nodes.map((facts) => new Entity(facts));
    this.byId = new Map(this.entities.map((entity) => [entity.id, entity]));
    this.askedMethods = this.find(askedMethods);
    this.centres = this.find(centres);
    this.byKind = Map.groupBy(this.entities, (entity) => entity.kind);
    this.papers = this.ofKind("paper");
    this.facets = Object.keys(facets);
    for (const entity of this.entities) {
      for (const [relation, places] of Object.entries(entity.facts.links ?? {})) {
        entity.links[relation] = places.map((place) => this.entities[place]);
        for (const target of entity.links[relation]) {
          target.backlinks[relation] ??= [];
          target.backlinks[relation].push(entity);
        }
      }
    }
    for (const paper of this.papers) this.#linkPaper(paper);
    shorten(this.ofKind("category"), (name) => name.split(" · ").at(-1));
    shorten(this.papers, (name) => (name.match(QUOTED_BYLINE) ?? name.match(TITLE_HEAD))?.[1]);
    this.years = [...new Set(this.papers.flatMap((paper) => paper.facts.year ?? []))].sort((a, b) => a - b);
  }

  /** @param {Kind} kind */
  ofKind(kind) {
    return this.byKind.get(kind) ?? [];
  }

  /** @param {string[]} ids of which the unknown are passed over */
  find(ids) {
    return ids.flatMap((id) => this.byId.get(id) ?? []);
  }

  /** @param {Entity} paper */
  #linkPaper(paper) {
    const { mentions = [], claims = [], text = "" } = paper.facts;
    /** @param {Sentence} sentence */
    const quoted = (sentence) => (typeof sentence === "string" ? sentence : text.slice(...sentence));
    paper.parts = PAPER_RELATIONS.flatMap((relation) => paper.linked(relation)).filter(({ kind }) => kind !== "paper");
    paper.mentions = mentions.map(([node, role, sentence, spellings]) => ({
      entity: this.entities[node],
      role,
      sentence: quoted(sentence),
      spellings,
    }));
    for (const [from, code, to, sentence] of claims) {
      const [source, target, [relation]] = [this.entities[from], this.entities[to], PAYLOAD.schema.relations[code]];
      const claim = { paper, source, relation, target, sentence: quoted(sentence) };
      for (const entity of new Set([paper, source, target])) entity.claims.push(claim);
    }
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
