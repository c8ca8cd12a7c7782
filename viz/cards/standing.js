/** The parts of a card that tie an entity to the map: what can be done with it there, and how it ranks. */

/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { button, h } from "../core/dom.js";
import { including, NO_CARD, NO_FILTERS, NO_FOCUS } from "../core/state.js";
import { counted, number, plural, score } from "../core/text.js";
import { MEASURES } from "../data/network.js";
import { isProjected } from "../data/projection.js";
import { KINDS, NETWORKS } from "../data/schema.js";
import { scoresQuery } from "../queries/sparql.js";
import { narrowedTo } from "../scene/filters.js";
import { section, stateLink } from "./parts.js";

/**
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function actions(explorer, entity) {
  const { scene, state, store, atlas } = explorer;
  const dot = scene.dotOf.get(entity);
  const home = scene.network.vertexOf.has(entity) ? scene.network : atlas.homeOf(entity);
  const isFocused = Boolean(dot && scene.focused.includes(dot));
  const isFilter = Boolean(KINDS[entity.kind].relation);
  // A node that the whole map has no room for is drawn among its neighbours.
  const focus = home?.vertexOf.get(entity)?.isDrawn ? NO_FOCUS : { ...NO_FOCUS, focus: entity.id };
  const canShow = home && (!focus.focus || (scene.holdsAllPapers && home.axis.length === 0 && isProjected(home.rule)));
  const show = () => store.go({ map: home?.kind, ...focus, ...(home === scene.network ? NO_FILTERS : {}) }, "search");
  const expand = () => store.go({ focus: including(state.focus, entity.id) });
  const [standIn] = dot ? [] : (explorer.spotlight?.dots ?? []);
  return [
    standIn && h("p", { class: "quiet" }, `The map picks out the ${plural(standIn.entity.kind)} that go with it.`),
    !dot && !canShow && h("p", { class: "note" }, "Not drawn on this page's maps."),
    h(
      "div",
      { class: "actions" },
      dot && !isFocused && button("Focus on neighbours", () => store.go({ ...NO_FOCUS, focus: entity.id })),
      dot && !isFocused && scene.focused.length > 0 && button("Add its neighbours", expand),
      isFocused && button("Show the whole map", () => store.go(NO_FOCUS)),
      !dot &&
        canShow &&
        button(home === scene.network ? "Show on the map" : `Show in ${NETWORKS[home.kind].title}`, show),
      isFilter && button("Filter by this", () => store.go({ ...NO_CARD, ...narrowedTo(state, entity) })),
    ),
  ];
}

/**
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function ranks(explorer, entity) {
  const network = explorer.atlas.homeOf(entity);
  const vertex = network?.vertexOf.get(entity);
  if (!network || !vertex) return null;
  const rows = network.measures.map((measure) => {
    const { values, ranks } = network.scores[measure];
    const isOwn = measure === "papers" && values[vertex.place] < entity.count;
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row", title: MEASURES[measure].meaning },
        isOwn ? "Papers in none of its topics" : network.measureName(measure),
      ),
      h("td", { class: "quiet" }, score(values[vertex.place], measure)),
      h("td", {}, `#${number(ranks[vertex.place])}`),
    );
  });
  const whole = explorer.scene.chosen ? ", before the filters" : "";
  const title = `Rank among ${counted(network.totals[entity.kind] ?? 0, entity.kind)}${whole}`;
  const isStated = network.kind === KINDS[entity.kind].network && KINDS[entity.kind].rdfScores.length > 0;
  const query = isStated ? { explorer, write: () => scoresQuery(entity) } : undefined;
  return section(title, h("table", { class: "ranks" }, h("tbody", {}, rows)), { query });
}

/**
 * A link to the entity's community on the present map.
 * @param {Explorer} explorer
 * @param {Entity} entity
 */
export function community(explorer, entity) {
  const { network, palette } = explorer.scene;
  const group = network.vertexOf.get(entity)?.group ?? -1;
  const { name, colour = -1 } = network.groups[group] ?? {};
  if (colour < 0) return null;
  const shown = explorer.scene.colourMode === "community" && explorer.scene.dotOf.get(entity)?.key.colour;
  return [swatch(shown || palette.groups[colour]), stateLink(explorer, { ...NO_CARD, group: String(group) }, name)];
}

/**
 * @param {string} colour
 * @param {string} [kind] whose shape it takes
 */
export function swatch(colour, kind = "") {
  return h("i", { class: `swatch ${KINDS[kind]?.shape ?? ""}`, style: `background: ${colour}` });
}
