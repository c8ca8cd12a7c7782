/** The sections of a card that the schema's relations give, whatever the kind. */

/** @import { Claim, Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
/** @import { Scope } from "../queries/sparql.js" */
import { h, outsideLink } from "../core/dom.js";
import { counted, headingOf, noun, number, plural } from "../core/text.js";
import { KINDS, LINKED_KINDS, RELATIONS } from "../data/schema.js";
import { evidenceQuery, linksQuery, papersQuery, term } from "../queries/sparql.js";
import { marked } from "./marking.js";
import { companions, link, listing, retraction, tags } from "./parts.js";
import { chosenScope } from "./scopes.js";

/** @type {Record<string, string>} */
const LABELS = {
  citation_count: "Citations, by its source",
  local_citations: "Citations by papers of this graph",
  h_index: "h-index",
  doi: "DOI",
  ror: "ROR",
  issns: "ISSN",
};

/**
 * A line for each attribute and kept column that an entity has.
 * @param {Entity} entity
 * @param {string[]} [shownElsewhere]
 */
export function attributes(entity, shownElsewhere = []) {
  const names = [...KINDS[entity.kind].attributes, ...Object.keys(entity.facts.columns ?? {})];
  const rows = names.flatMap((name) => {
    const values = shownElsewhere.includes(name) ? [] : entity.values(name);
    const shown = values.flatMap((value, at) => [
      at > 0 && ", ",
      outsideLink(name === "doi" ? `https://doi.org/${encodeURI(value).replace(/[#?]/g, encodeURIComponent)}` : value),
    ]);
    return values.length > 0
      ? h("div", {}, h("dt", {}, `${LABELS[name] ?? headingOf(name)}: `), h("dd", {}, shown))
      : [];
  });
  return rows.length > 0 && h("dl", {}, rows);
}

/**
 * The entities at the other end of each relation that leads from or to this one, other than its papers.
 * @param {Explorer} explorer
 * @param {Entity} entity
 * @param {Record<string, string>} [titles] in place of the schema's
 */
export function related(explorer, entity, titles = {}) {
  return Object.entries(RELATIONS).flatMap(([name, { section, inverse, source, path }]) => {
    if (source === "paper") return [];
    return [section, inverse].flatMap((key, side) => {
      if (!key) return [];
      const [title, isInverse] = [titles[key] ?? headingOf(key), side === 1];
      const own = entity.claims.filter((each) => (isInverse ? each.target : each.source) === entity);
      const claims = own.filter((each) => each.relation === name && explorer.scene.isChosen(each.paper));
      if (claims.length > 0) return claimed(explorer, title, entity, claims, isInverse);
      const ends = isInverse ? entity.linking(name) : entity.linked(name);
      return tags(explorer, title, ends, () => linksQuery(entity, path, isInverse));
    });
  });
}

/**
 * The other ends of the edges that papers support, each with a paper's own words where the edge was read from them.
 * @param {Explorer} explorer
 * @param {string} title
 * @param {Entity} entity
 * @param {Claim[]} claims all of one relation
 * @param {boolean} isInverse
 */
function claimed(explorer, title, entity, claims, isInverse) {
  const [{ relation }] = claims;
  const byEnd = [...Map.groupBy(claims, (each) => (isInverse ? each.source : each.target))];
  const given = isInverse ? { target: entity } : { source: entity };
  const write = () => evidenceQuery(chosenScope(explorer), relation, given);
  if (!RELATIONS[relation].isQuoted) {
    const ends = byEnd.flatMap(([end, own]) => [...new Set(own.map((each) => each.paper))].map(() => end));
    const [known, all] = [
      new Set(claims.map((each) => each.paper)).size,
      entity.papers.filter(explorer.scene.isChosen).length,
    ];
    return tags(
      explorer,
      title,
      ends,
      write,
      known < all ? `Known for ${number(known)} of its ${counted(all, "paper")}.` : "",
    );
  }
  /** @param {[Entity, Claim[]]} entry */
  const row = ([end, own]) => {
    const more = own.length > 1 && h("span", { class: "count" }, counted(own.length, "paper"));
    return [link(explorer, end, end.fullName, { class: "title" }), more, quotation(explorer, own[0], true)];
  };
  byEnd.sort(([a, first], [b, second]) => second.length - first.length || b.count - a.count);
  return listing(title, byEnd, row, { first: 3, query: { explorer, write } });
}

/**
 * The sentence in which a paper makes a claim.
 * @param {Explorer} explorer
 * @param {Claim} claim
 * @param {boolean} namesPaper
 */
export function quotation(explorer, { paper, source, target, sentence }, namesPaper) {
  const mentions = paper.mentions.filter(({ entity }) => entity === source || entity === target);
  const year = paper.facts.year ? ` (${paper.facts.year})` : "";
  const by = namesPaper && h("p", { class: "byline" }, "Claimed in ", retraction(paper), link(explorer, paper), year);
  return (sentence || by) && h("blockquote", {}, marked(explorer, sentence, mentions), by);
}

/**
 * A claim as a sentence of its own.
 * @param {Explorer} explorer
 * @param {Claim} claim
 */
export function statement(explorer, { source, relation, target }) {
  return [link(explorer, source), ` ${noun(relation)} `, link(explorer, target)];
}

/**
 * The entities of each kind that some papers have, but for the kinds that the card has another section for.
 * @param {Explorer} explorer
 * @param {Scope} scope
 * @param {Entity} entity
 * @param {string[]} [shownElsewhere]
 */
export function everyCompanion(explorer, scope, entity, shownElsewhere = []) {
  // An author's institutions are their own, and not those of all who wrote with them.
  const direct = Object.values(RELATIONS).flatMap(({ source, target }) => {
    const other = source === entity.kind ? target : target === entity.kind ? source : "";
    return other === entity.kind ? [] : other;
  });
  const kinds = LINKED_KINDS.filter(
    (kind) => !shownElsewhere.includes(kind) && (!KINDS[kind].isOutside || kind === entity.kind),
  );
  return kinds.map((kind) => {
    const name = headingOf(plural(kind));
    const isPlain = KINDS[kind].isPrimary && !direct.includes(kind);
    const title = kind === entity.kind ? "On the same papers" : isPlain ? name : `${name} of the papers`;
    return companions(explorer, title, scope, kind, entity);
  });
}

/**
 * The papers or other works that a relation leads to from a paper, or the papers from which it leads to any entity.
 * @param {Explorer} explorer
 * @param {Entity} entity
 * @param {string} relation
 * @param {boolean} isInverse
 */
export function works(explorer, entity, relation, isInverse) {
  const { section, inverse, path } = RELATIONS[relation];
  const ends = isInverse ? entity.linking(relation) : entity.linked(relation);
  const absent = isInverse ? 0 : (entity.facts.unlisted?.[relation] ?? 0);
  const isPartial = !explorer.scene.holdsAllPapers || Boolean(explorer.payload.papers.filters);
  const partial = isPartial && ends.length > 0 ? "Only papers of this page are listed." : "";
  const note = absent > 0 ? `And ${number(absent)} more that this page leaves out.` : partial;
  const patterns = () => [`?paper ${path} ${term(entity)} .`];
  const write = () => (isInverse ? papersQuery({ papers: ends, patterns }) : linksQuery(entity, path));
  /** @param {Entity} end */
  const row = (end) => [retraction(end), link(explorer, end, end.fullName, { class: "title" })];
  return listing(headingOf(isInverse ? inverse : section), ends, row, { first: 5, query: { explorer, write }, note });
}
