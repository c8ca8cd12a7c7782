/** The pieces that cards and panels are made of. */

/** @import { Children } from "../core/dom.js" */
/** @import { Change } from "../core/state.js" */
/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
/** @import { Offer } from "../queries/offer.js" */
/** @import { Scope } from "../queries/sparql.js" */
import { h, paged } from "../core/dom.js";
import { tally } from "../core/lists.js";
import { fragment, NO_CARD } from "../core/state.js";
import { counted, fold, number, plural } from "../core/text.js";
import { KINDS, PAYLOAD, RELATIONS } from "../data/schema.js";
import { queryButton } from "../queries/offer.js";
import { countQuery, papersQuery, term } from "../queries/sparql.js";

const SHORT_BYLINE = 8;
const MOST_ALIASES = 4;

/**
 * A link to another state of the page, which can also be copied or opened in a new tab.
 * @param {Explorer} explorer
 * @param {Change} change
 * @param {Children} content
 * @param {Record<string, string>} [attributes]
 */
export function stateLink({ store }, change, content, attributes = {}) {
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    store.go(change);
  };
  return h("a", { href: fragment({ ...store.state, at: "", ...change }), click, ...attributes }, content);
}

/**
 * @param {Explorer} explorer
 * @param {Entity} entity
 * @param {Children} [content]
 * @param {Record<string, string>} [attributes]
 */
export function link(explorer, entity, content = entity.fullName, attributes = {}) {
  return stateLink(explorer, { ...NO_CARD, node: entity.id }, content, attributes);
}

/**
 * @param {string} kind
 * @param {Children} title
 * @param {...Children} lines
 */
export function heading(kind, title, ...lines) {
  const shown = lines.filter((line) => (Array.isArray(line) ? line.length > 0 : line));
  return h(
    "div",
    { class: "card-heading" },
    h("p", { class: "kind" }, kind),
    h("h2", { tabindex: -1 }, title),
    shown.map((line) => h("p", { class: "quiet" }, line)),
  );
}

/**
 * @param {string} title
 * @param {Children} content
 * @param {{ count?: number, query?: Offer }} [options]
 */
export function section(title, content, { count, query } = {}) {
  const name = h("h3", {}, title, count !== undefined && h("span", { class: "count" }, number(count)));
  return h("section", {}, h("div", { class: "titled" }, name, queryButton(title, query)), content);
}

/**
 * A titled list that shows its first items, or nothing if it has none.
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => Children} render
 * @param {{ first?: number, style?: string, query?: Offer, note?: string }} [options]
 */
export function listing(title, items, render, { first = 6, style = "rows", query, note } = {}) {
  if (items.length === 0 && !note) return null;
  const list = h("ul", { class: style });
  const more = paged(list, items, (item) => h("li", {}, render(item)), first);
  return section(title, [list, more, note && h("p", { class: "byline" }, note)], { count: items.length, query });
}

/**
 * Links to entities, commonest first, each with the number of times it occurs.
 * @param {Explorer} explorer
 * @param {string} title
 * @param {Entity[]} entities
 * @param {() => string} [write] the query that finds them
 * @param {string} [note]
 */
export function tags(explorer, title, entities, write, note) {
  /** @param {[Entity, number]} entry */
  const tag = ([entity, count]) =>
    link(explorer, entity, [entity.shortName, count > 1 && h("b", {}, number(count))], { title: entity.fullName });
  return listing(title, tally(entities), tag, { first: 10, style: "tags", query: write && { explorer, write }, note });
}

/**
 * The entities of a kind that some papers have.
 * @param {Explorer} explorer
 * @param {string} title
 * @param {Scope} scope
 * @param {string} kind
 * @param {Entity} [except]
 */
export function companions(explorer, title, scope, kind, except) {
  const found = scope.papers.flatMap((paper) => paper.ofKind(kind)).filter((other) => other !== except);
  const apart = except?.kind === kind ? [`FILTER (?${kind} != ${term(except)})`] : [];
  return tags(explorer, title, found, () => countQuery(scope, kind, ...apart), rarer(scope.papers, kind));
}

/**
 * Says so, if the page leaves out some of the entities of a kind that these papers have.
 * @param {Entity[]} papers
 * @param {string} kind
 */
export function rarer(papers, kind) {
  if (!PAYLOAD.leastPapers[kind] || !papers.some(({ facts }) => facts.unlisted?.[KINDS[kind].relation])) return "";
  return `This page leaves out most ${plural(kind)} with under ${PAYLOAD.leastPapers[kind]} papers.`;
}

/**
 * @param {Explorer} explorer
 * @param {Entity[]} entities
 * @param {number} [most]
 */
export function commaLinks(explorer, entities, most = Infinity) {
  const shown = entities.length > most + 1 ? entities.slice(0, most) : entities;
  const links = shown.flatMap((entity, at) => [at > 0 && ", ", link(explorer, entity, entity.name)]);
  return shown === entities ? links : [...links, ` and ${entities.length - most} more`];
}

/**
 * @param {Explorer} explorer
 * @param {Entity} paper
 */
export function paperRow(explorer, paper) {
  const year = explorer.library.years.length > 1 && paper.facts.year;
  return [
    retraction(paper),
    link(explorer, paper, paper.name, { class: "title" }),
    h("p", { class: "byline" }, commaLinks(explorer, paper.authors, SHORT_BYLINE), year ? ` · ${year}` : ""),
  ];
}

/** @param {Entity} paper */
export function retraction(paper) {
  return paper.facts.retracted === true && h("strong", { class: "retracted" }, "Retracted");
}

/**
 * @param {Explorer} explorer
 * @param {Scope} scope
 * @param {string} [title]
 */
export function paperList(explorer, scope, title = "Papers") {
  const query = { explorer, write: () => papersQuery(scope) };
  return listing(title, newestFirst(scope.papers), (paper) => paperRow(explorer, paper), { first: 5, query });
}

/** @param {Entity[]} papers */
export function newestFirst(papers) {
  return papers.toSorted((a, b) => (b.facts.year ?? 0) - (a.facts.year ?? 0));
}

/**
 * How many papers an entity has, how many of them the card lists if that is fewer, and its other names.
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function particulars({ scene }, entity) {
  const held = entity.listedPapers;
  const { hint, aliases = [] } = entity.facts;
  const passing = held.filter(scene.isChosen).length;
  const parts = [
    (KINDS[entity.kind].isOutside ? "Cited by " : "") + counted(entity.count, "paper"),
    held.length > entity.papers.length && "with those of its topics",
    held.length < entity.count && `${number(held.length)} of them in this page`,
    passing < held.length && `${number(passing)} passing the filters`,
  ];
  const none = entity.narrower.length > 0 ? "The papers name only what stands under it" : "0 papers";
  const isListed = passing < entity.count ? ". The lists below count only those." : "";
  const papers = entity.count > 0 ? parts.filter(Boolean).join(", ") + isListed : none;
  const isQuoted = RELATIONS[KINDS[entity.kind].relation].isQuoted;
  /** @param {string} name a method's case, hyphens and plural make no other name */
  const stem = (name) => (isQuoted ? fold(name).replace(/s$/, "") : name.toLowerCase());
  const spellings = new Map(aliases.toReversed().map((alias) => [stem(alias), alias]));
  spellings.delete(stem(entity.name));
  const listed =
    [...spellings.values()].reverse().slice(0, MOST_ALIASES).join("; ") + (spellings.size > MOST_ALIASES ? "; …" : "");
  return [hint ? `${papers} · ${hint}` : papers, listed && `Also written ${listed}`];
}
