/** The cards of an edge and of a chain: the papers that tie two entities together. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { button, h } from "../core/dom.js";
import { NO_FILTERS, NO_FOCUS } from "../core/state.js";
import { counted, headingOf, noun, number, plural } from "../core/text.js";
import { sharedPapers } from "../data/library.js";
import { behind, claimsBetween } from "../data/projection.js";
import { RELATIONS } from "../data/schema.js";
import { having, sharedQuery } from "../queries/sparql.js";
import { chain } from "../scene/spotlight.js";
import { quotation, statement } from "./links.js";
import { heading, link, listing, newestFirst, paperList, stateLink, tags } from "./parts.js";
import { scopeOf } from "./scopes.js";

/**
 * @param {Explorer} explorer
 * @param {Entity} a
 * @param {Entity} b
 */
export function edgeCard(explorer, a, b) {
  const { scene } = explorer;
  const { rule } = scene.network;
  const { papers, through } = behind(rule, a, b, scene.isChosen);
  const line = scene.dotOf.get(a)?.lines.find((each) => each.a.entity === b || each.b.entity === b);
  const isCounted = !scene.chosen && rule.type !== "coupled" && rule.type !== "given";
  const total = Math.max(isCounted ? (line?.shared ?? 0) : 0, papers.length);
  const held = papers.length < total ? `, ${number(papers.length)} of them in this page` : "";
  const amount = total ? `${counted(total, scene.chosen ? "chosen paper" : "paper")} behind it${held}` : "";
  const account = relation(a, b) ?? relation(b, a) ?? amount;
  const claims = claimsBetween(a, b).filter((each) => RELATIONS[each.relation].isQuoted && scene.isChosen(each.paper));
  /** @param {(typeof claims)[number]} claim */
  const claimRow = (claim) => [h("p", {}, statement(explorer, claim)), quotation(explorer, claim, true)];
  const isPlain = through.length === 0 && papers.length === sharedPapers(a, b).filter(scene.isChosen).length;
  const patterns = () => (isPlain ? [a, b].flatMap((end) => having([end], false)) : having(papers, false));
  const kind = rule.type === "bridged" && through[0]?.kind;
  const inCommon = kind ? `${headingOf(plural(kind))} who write in both` : "In common";
  return [
    heading("Link", [link(explorer, a), " and ", link(explorer, b)], account || (line ? "" : "They share no paper.")),
    listing("What papers claim", claims, claimRow),
    tags(explorer, inCommon, through, () => sharedQuery(rule, a, b, papers)),
    paperList(explorer, scopeOf(explorer, papers, patterns)),
  ];
}

/**
 * @param {Entity} a
 * @param {Entity} b
 */
function relation(a, b) {
  if (a.broader.includes(b)) return `${a.shortName} comes under ${b.name}.`;
  const name =
    a.kind === "paper" && b.kind === "paper" && Object.keys(a.links).find((key) => a.linked(key).includes(b));
  if (name) return `“${a.name}” ${noun(name)} “${b.name}”.`;
  return a.mentions.find((mention) => mention.entity === b)?.sentence || undefined;
}

/**
 * @param {Explorer} explorer
 * @param {Entity} start
 * @param {Entity} end
 */
export function chainCard(explorer, start, end) {
  const { scene } = explorer;
  const [from, to] = [scene.dotOf.get(start), scene.dotOf.get(end)];
  const dots = from && to ? chain(from, to) : [];
  const people = dots.map((dot) => dot.entity).filter((entity) => entity.kind === "author");
  const title = [link(explorer, start), " to ", link(explorer, end)];
  const caveat =
    scene.dots.length < scene.network.total &&
    "Only what this map shows was searched; the kg path command searches the whole graph.";
  if (people.length === 0) {
    const clear = () => explorer.store.go({ ...NO_FILTERS, ...NO_FOCUS });
    return [
      heading("Shortest chain", title, "No chain of coauthors joins them.", caveat),
      scene.isPart && h("div", { class: "actions" }, button("Clear the filters", clear)),
    ];
  }
  const steps = people.map((person, at) =>
    h("li", {}, link(explorer, person, person.fullName, { class: "title" }), step(explorer, person, people[at + 1])),
  );
  return [
    heading("Shortest chain", title, counted(people.length - 1, "step"), caveat),
    h("ol", { class: "chain" }, steps),
  ];
}

/**
 * @param {Explorer} explorer
 * @param {Entity} person
 * @param {Entity | undefined} next
 */
function step(explorer, person, next) {
  if (!next) return null;
  const { chosen } = explorer.scene;
  const [paper, ...others] = newestFirst(sharedPapers(person, next).filter((each) => chosen?.has(each) ?? true));
  const more = stateLink(explorer, { path: "", edge: `${person.id} ${next.id}` }, `and ${others.length} more`, {
    class: "quiet",
  });
  return h(
    "p",
    {},
    paper ? link(explorer, paper) : "A paper that this page leaves out",
    others.length > 0 && [" ", more],
  );
}
