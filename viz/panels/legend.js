/** What the map's sizes, colours and lines stand for, and what it leaves out. */

/** @import { Explorer } from "../explorer.js" */
/** @import { KeyEntry } from "../scene/colours.js" */
/** @import { Scene } from "../scene/scene.js" */
import { link, listing, stateLink } from "../cards/parts.js";
import { swatch } from "../cards/standing.js";
import { dropdown, h } from "../core/dom.js";
import { tally } from "../core/lists.js";
import { number, plural } from "../core/text.js";
import { MEASURES } from "../data/network.js";
import { NETWORKS } from "../data/schema.js";

/** @param {Explorer} explorer */
export function legendTab(explorer) {
  const { scene, store, payload } = explorer;
  const { network, kinds } = scene;
  const shapes = kinds.map((kind) => h("span", {}, swatch("var(--quiet)", kind), plural(kind)));
  const colourBy = dropdown(
    "Colour by",
    [...scene.colourModes].map(([mode, { name }]) => [mode, name]),
    scene.colourMode,
    (colour) => store.go({ colour }),
  );
  // Only a query's rows make links that have no paper behind them.
  const { meaning: edge } = NETWORKS[network.edges.some((each) => each.shared === 0) ? "result" : network.kind];
  const drawsAll = scene.isPart && scene.projection && scene.dots.length === scene.listed.length;
  const isCut = scene.dots.length < scene.listed.length;
  const note = network.vertices.length > 0 && !drawsAll && network.note;
  const key = keyEntries(scene);
  const [named, rest] = [key.filter(([entry]) => !isRest(entry, scene)), key.filter(([entry]) => isRest(entry, scene))];
  return [
    h("div", { class: "fields" }, sizeBy(explorer, "Size by"), colourBy),
    h("p", { class: "quiet" }, `${edge} Zoom in for more names; click anything for its card.`),
    kinds.length > 1 && scene.colourMode !== "kind" && h("p", { class: "shapes" }, shapes),
    note && h("p", { class: "note" }, note, isCut && " The key counts the drawn nodes."),
    listing(scene.colourModes.get(scene.colourMode)?.title ?? "", named, (entry) => keyRow(explorer, entry), {
      first: 12,
      style: "key",
    }),
    rest.map((entry) => h("ul", { class: "key" }, h("li", {}, keyRow(explorer, entry)))),
    payload.notes.map((each) => h("p", { class: "note" }, each)),
  ];
}

/**
 * @param {Explorer} explorer
 * @param {string} label
 */
export function sizeBy({ scene, store }, label) {
  const { network, measure } = scene;
  const field = dropdown(
    label,
    scene.measures.map((each) => [each, network.measureName(each)]),
    measure,
    (size) => store.go({ size, sort: "" }),
  );
  field.title = MEASURES[measure].meaning;
  return field;
}

/**
 * The colours in use, each with its number of dots.
 * @param {Scene} scene
 */
export function keyEntries(scene) {
  const entries = tally(scene.dots.map((dot) => dot.key));
  return scene.colourMode === "year" ? entries.sort(([a], [b]) => b.name.localeCompare(a.name)) : entries;
}

/**
 * @param {KeyEntry} entry
 * @param {Scene} scene
 */
function isRest(entry, scene) {
  return entry.colour === scene.palette.muted;
}

/**
 * @param {Explorer} explorer
 * @param {[KeyEntry, number]} entry
 */
function keyRow(explorer, [{ name, colour, entity, group, kind }, count]) {
  const isGroup = group !== undefined;
  const members = isGroup ? explorer.scene.dots.filter((dot) => dot.vertex.group === group) : [];
  const inName = isGroup ? explorer.scene.network.groups[group].parts.map((part) => part.toLowerCase()) : [];
  const leaders = members.slice(0, 5).filter((dot) => !inName.includes(dot.entity.shortName.toLowerCase()));
  const title = isGroup ? stateLink(explorer, { group: String(group) }, name) : entity && link(explorer, entity);
  const names = leaders
    .slice(0, 3)
    .map((dot) => dot.entity.shortName)
    .join(", ");
  return [
    swatch(colour, kind),
    h("div", {}, title ?? name, names && h("p", { class: "byline" }, names)),
    h("span", { class: "quiet" }, number(count)),
  ];
}
