/** What floats over the map: the choice of network, the filters in force, and what is and is not drawn. */

/** @import { Change } from "../core/state.js" */
/** @import { Explorer } from "../explorer.js" */
import { coverage } from "../cards/scopes.js";
import { button, byId, fill, giveFocus, h, refill } from "../core/dom.js";
import { NO_FILTERS, NO_FOCUS } from "../core/state.js";
import { counted, headingOf, number, shortened } from "../core/text.js";
import { NETWORKS } from "../data/schema.js";
import { clauses, conditions, withCondition, without } from "../scene/filters.js";

/** The maps that keep a button of their own, where there are too many for each to have one. */
const MAIN_MAPS = ["coauthors", "methods", "categories", "all", "result"];
const MOST_BUTTONS = 5;

/** @param {Explorer} explorer */
export function mountOverlay(explorer) {
  explorer.watch(() => {
    byId("networks").hidden = explorer.atlas.kinds.length < 2;
    const focused = document.activeElement;
    refill(byId("networks"), networkButtons(explorer));
    refill(byId("chips"), chips(explorer));
    fill(byId("status"), summary(explorer));
    fill(byId("empty"), explorer.scene.dots.length === 0 && emptiness(explorer));
    const isFocusLost = !focused?.isConnected && document.activeElement === document.body;
    if (isFocusLost) giveFocus(byId("map"));
  });
}

/**
 * Buttons for the main maps and a list of the others. A narrow screen shows one list of them all instead.
 * @param {Explorer} explorer
 */
function networkButtons({ atlas, scene, store }) {
  const [maps, current] = [atlas.kinds, scene.network.kind];
  /** @param {string} map */
  const open = (map) => map && store.go({ map, edge: "", path: "", group: "", ...NO_FOCUS });
  /** @type {(label: string, style: string, listed: string[]) => HTMLElement} */
  const list = (label, style, listed) => {
    const isIn = listed.includes(current);
    const options = listed.map((map) => h("option", { value: map, selected: map === current }, NETWORKS[map].title));
    const attributes = {
      "aria-label": label,
      class: `${style}${isIn ? " current" : ""}`,
      change: () => open(select.value),
    };
    const select = h("select", attributes, !isIn && h("option", { value: "", hidden: true }, label), options);
    return select;
  };
  const main = maps.length > MOST_BUTTONS ? maps.filter((map) => MAIN_MAPS.includes(map)) : maps;
  const others = maps.filter((map) => !main.includes(map));
  return [
    main.map((map) =>
      button(NETWORKS[map].title, () => open(map), { class: "", "aria-pressed": String(map === current) }),
    ),
    others.length > 0 && list("More maps", "others", others),
    list("Map to show", "every", maps),
  ];
}

/**
 * Each filter in force, and the change that lifts it.
 * @param {Explorer} explorer
 * @returns {[string, Change][]}
 */
export function restrictions({ state, library, scene }) {
  const [first, ...others] = scene.focused.map((dot) => shortened(dot.entity.name, 30));
  /** @type {[string, Change][]} */
  const byNode = clauses(library, state).flatMap((anyOf) =>
    anyOf.map(
      (entity, at) =>
        /** @type {[string, Change]} */ ([`${at > 0 ? "or " : ""}${entity.familyName}`, without(state, entity)]),
    ),
  );
  /** @type {[string, Change][]} */
  const byValue = conditions(library, state).map(([name, value]) => [
    `${headingOf(name)}: ${value}`,
    withCondition(state, name, ""),
  ]);
  /** @type {[string | undefined, Change][]} */
  const all = [
    [first && `Around ${first}${others.length > 0 ? ` and ${others.length} more` : ""}`, NO_FOCUS],
    ...byNode,
    ...byValue,
    [years(state.from, state.to), { from: "", to: "" }],
    [Number(state.min) > 1 ? `${state.min} or more papers` : "", { min: "" }],
  ];
  return all.flatMap(([text, change]) => (text ? [[text, change]] : []));
}

/**
 * @param {string} from
 * @param {string} to
 */
function years(from, to) {
  if (from === to) return from;
  return from && to ? `${from}–${to}` : from ? `From ${from}` : `Until ${to}`;
}

/** @param {Explorer} explorer */
function chips(explorer) {
  const { store, state, scene } = explorer;
  const hops = Number(state.hops) || 1;
  /** @type {(label: string, to: number) => HTMLElement} */
  const step = (label, to) =>
    button(label, () => store.go({ hops: to > 1 ? String(to) : "" }), { class: "chip action" });
  return [
    restrictions(explorer).map(([text, change]) =>
      button(text, () => store.go(change), { class: "chip removable", "aria-label": `Remove: ${text}` }),
    ),
    scene.focused.length > 0 && [
      scene.canWiden && step("One step further", hops + 1),
      hops > 1 && step("One step nearer", hops - 1),
    ],
  ];
}

/**
 * One line on what the map shows.
 * @param {Explorer} explorer
 */
export function summary(explorer) {
  const { scene } = explorer;
  const { dots, listed, lines, kinds, network } = scene;
  if (dots.length === 0) return "";
  const noun = kinds.length === 1 ? kinds[0] : "node";
  const total = noun === "node" ? network.total : (network.totals[noun] ?? 0);
  const isCut = scene.chosen && dots.length < listed.length;
  const among = isCut ? `${number(listed.length)} chosen, of ${counted(total, noun)}` : counted(total, noun);
  const colour = scene.colourModes.get(scene.colourMode)?.name.toLowerCase();
  return [
    dots.length < total ? `${number(dots.length)} of ${among}` : among,
    lines.length > 0 ? counted(lines.length, "link") : "no links between them",
    `sized by ${scene.measureName(scene.measure)}`,
    `coloured by ${colour}`,
    ...(scene.chosen && !scene.holdsAllPapers ? [coverage(explorer)] : []),
  ].join(" · ");
}

/** @param {Explorer} explorer */
function emptiness({ scene, store }) {
  if (scene.network.vertices.length === 0) return [h("h2", {}, "Nothing to draw"), h("p", {}, scene.network.note)];
  return [
    h("h2", {}, "Nothing matches these filters"),
    h("p", {}, "No node of this map passes all of them."),
    button("Clear the filters", () => store.go({ ...NO_FILTERS, ...NO_FOCUS })),
  ];
}
