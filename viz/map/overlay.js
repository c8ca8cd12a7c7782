/** What floats over the map: the choice of network, the filters in force, and what is and is not drawn. */

/** @import { Change } from "../core/state.js" */
/** @import { Explorer } from "../explorer.js" */
import { button, byId, fill, giveFocus, h, refill } from "../core/dom.js";
import { ids, NO_FILTERS, NO_FOCUS } from "../core/state.js";
import { counted, number, shortened } from "../core/text.js";
import { NETWORKS } from "../data/schema.js";

/** @param {Explorer} explorer */
export function mountOverlay(explorer) {
  byId("networks").hidden = explorer.atlas.kinds.length < 2;
  explorer.watch(() => {
    const focused = document.activeElement;
    refill(byId("networks"), networkButtons(explorer));
    refill(byId("chips"), chips(explorer));
    fill(byId("status"), summary(explorer));
    fill(byId("empty"), explorer.scene.dots.length === 0 && emptiness(explorer));
    const isFocusLost = !focused?.isConnected && document.activeElement === document.body;
    if (isFocusLost) giveFocus(byId("map"));
  });
}

/** @param {Explorer} explorer */
function networkButtons({ atlas, scene, store }) {
  return atlas.kinds.map((map) =>
    button(NETWORKS[map].title, () => store.go({ map, edge: "", path: "", group: "", ...NO_FOCUS }), {
      class: "",
      "aria-pressed": String(map === scene.network.kind),
    }),
  );
}

/**
 * Each filter in force, and the change that lifts it.
 * @param {Explorer} explorer
 * @returns {[string, Change][]}
 */
export function restrictions({ state, library, scene }) {
  const [first, ...others] = scene.focused.map((dot) => shortened(dot.entity.name, 30));
  const chosen = ids(state.method);
  /** @type {[string, Change][]} */
  const methods = library
    .find(chosen)
    .map(({ id, name }, at) => [
      at > 0 ? `or ${name}` : name,
      { method: chosen.filter((other) => other !== id).join(" ") },
    ]);
  /** @type {[string | undefined, Change][]} */
  const all = [
    [first && `Around ${first}${others.length > 0 ? ` and ${others.length} more` : ""}`, NO_FOCUS],
    [library.byId.get(state.category)?.name, { category: "" }],
    ...methods,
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
export function summary({ scene }) {
  const { dots, lines, kinds, network } = scene;
  if (dots.length === 0) return "";
  const noun = kinds.length === 1 ? kinds[0] : "node";
  const total = noun === "node" ? network.total : (network.totals[noun] ?? 0);
  const shown = dots.length < total ? `${number(dots.length)} of ${counted(total, noun)}` : counted(total, noun);
  const links = lines.length > 0 ? counted(lines.length, "link") : "no links between them";
  return `${shown} · ${links} · sized by ${network.measureName(scene.measure)} · coloured by ${scene.colourMode}`;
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
