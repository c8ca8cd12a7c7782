/** @import { Explorer } from "../explorer.js" */

import { h } from "../core/dom.js";
import { tally } from "../core/lists.js";
import { counted, headingOf, number, plural } from "../core/text.js";
import { KINDS, LINKED_KINDS } from "../data/schema.js";
import { having, membersQuery } from "../queries/sparql.js";
import { companions, heading, link, listing, paperList } from "./parts.js";
import { coverageNote, scopeOf } from "./scopes.js";

/**
 * @param {Explorer} explorer
 * @param {number} group
 */
export function communityCard(explorer, group) {
  const { scene } = explorer;
  const { network } = scene;
  const members = scene.members
    .filter((dot) => dot.vertex.group === group)
    .sort((a, b) => scene.score(b, scene.measure) - scene.score(a, scene.measure));
  const kinds = tally(members.map((dot) => dot.entity.kind));
  const isOfPapers = network.rule.type !== "shared" && kinds.some(([kind]) => kind === "paper");
  const sources = members.filter((dot) => dot.entity.kind === (isOfPapers ? "paper" : network.rule.kinds[0]));
  const papers = [...new Set(sources.flatMap((dot) => dot.entity.papers))];
  const entities = sources.map((dot) => dot.entity);
  const scope = scopeOf(explorer, papers, () => having(entities, false));
  /** @param {(typeof members)[number]} dot */
  const memberRow = (dot) => [link(explorer, dot.entity), h("span", { class: "quiet" }, counted(dot.papers, "paper"))];
  const leaders = members.filter((dot) => dot.entity.kind !== "paper" || !isOfPapers);
  const query = { explorer, write: () => membersQuery(leaders.map((dot) => dot.entity)) };
  const size = network.groups[group].size;
  const shown = members.filter((dot) => scene.dotOf.has(dot.entity)).length;
  const facts = [
    kinds.map(([kind, count]) => counted(count, kind)).join(" · ") || "None of its members passes the filters.",
    members.length < size &&
      `Of ${number(size)} members in all, these are the ones ${scene.chosen || explorer.state.min ? "that pass the filters" : "in this page"}.`,
    shown < members.length && `The map shows ${number(shown)} of them.`,
  ];
  const topics = LINKED_KINDS.filter(
    (kind) => KINDS[kind].isTopic || !(KINDS[kind].isPrimary || KINDS[kind].isOutside),
  );
  return [
    heading("Community", network.groups[group].name, ...facts),
    listing(`Members, by ${scene.measureName(scene.measure)}`, leaders, memberRow, { style: "pairs", query }),
    coverageNote(explorer),
    paperList(explorer, scope),
    topics.map((kind) => companions(explorer, `${headingOf(plural(kind))} of its papers`, scope, kind)),
  ];
}
