/** The shown nodes as a sortable table. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Dot } from "../scene/scene.js" */
import { link, retraction } from "../cards/parts.js";
import { chosenScope, coverage } from "../cards/scopes.js";
import { swatch } from "../cards/standing.js";
import { button, dropdown, h, paged } from "../core/dom.js";
import { counted, number, score, shortened } from "../core/text.js";
import { MEASURES } from "../data/network.js";
import { KINDS } from "../data/schema.js";
import { queryButton } from "../queries/offer.js";
import { countQuery, rankingQuery } from "../queries/sparql.js";
import { sizeBy } from "./legend.js";

const FIRST_ROWS = 50;
const LONGEST_NAME = 60;

/**
 * The table's rows in order, each with its rank by the sorted column, or by the map's measure if that is the name.
 * `state.sort` is a column, after a minus sign if its usual order is reversed.
 * @param {Explorer} explorer
 */
export function ranking({ scene, state }) {
  const asked = state.sort.replace(/^-/, "");
  const column = asked === "name" || scene.measures.includes(asked) ? asked : scene.measure;
  const isReversed = state.sort.startsWith("-");
  const measure = column === "name" ? scene.measure : column;
  const { compare } = new Intl.Collator("en");
  /** @param {Dot} dot scores are shortened in the page, and their ranks part those that look equal */
  const rank = (dot) => scene.network.scores[measure].ranks[dot.vertex.place];
  const rows = scene.listed
    .toSorted((a, b) => scene.score(b, measure) - scene.score(a, measure) || rank(a) - rank(b))
    .map((dot, at) => ({ dot, place: at + 1 }));
  if (column === "name") rows.sort((a, b) => compare(listedName(a.dot), listedName(b.dot)));
  return { column, isReversed, rows: isReversed ? rows.reverse() : rows };
}

/**
 * What the table leaves out, and which of its figures the filters do not reach.
 * @param {Explorer} explorer
 */
export function caveats(explorer) {
  const { network, chosen, focused, within, projection } = explorer.scene;
  const absent = network.total - network.vertices.length;
  const isCut = focused.length > 0 && !projection && network.drawn < network.total;
  const whole = chosen ? "Paper counts follow the filters; centrality is that of the whole network." : "";
  return [
    within ? "Centrality is that of the network which the chosen papers make." : whole,
    focused.length > 0 && "Only the focus is listed, and its scores count all the neighbours.",
    absent > 0 && `This page leaves out ${number(absent)} of the network's ${counted(network.total, "node")}.`,
    isCut && "The focus holds only neighbours that the whole map draws.",
    chosen && coverage(explorer),
  ].flatMap((text) => text || []);
}

/**
 * The graph states the scores of each kind in its own network. For any other ranking, the query counts papers.
 * @param {Explorer} explorer
 * @param {string} measure
 */
function offer(explorer, measure) {
  const { network, within, kinds } = explorer.scene;
  const [kind] = kinds.length === 1 ? kinds : ["paper"];
  const isStated = KINDS[kind].network === network.kind && KINDS[kind].rdfScores.includes(measure);
  const scope = chosenScope(explorer);
  if (isStated && !within && measure !== "papers") return { explorer, write: () => rankingQuery(scope, kind, measure) };
  const note = measure === "papers" ? "" : "# The graph does not state this score, so this ranks by papers.\n";
  return kind === "paper" ? undefined : { explorer, write: () => note + countQuery(scope, kind) };
}

/** @param {Explorer} explorer */
export function rankingTab(explorer) {
  const { scene, state, store } = explorer;
  const { column, isReversed, rows } = ranking(explorer);
  const measures = [...new Set(["papers", "degree", scene.measure])].filter(
    (key) => key !== "papers" || scene.kinds.join() !== "paper",
  );

  /** @param {string} key of a column that a narrow panel can do without */
  const spare = (key) => key === "degree" && key !== column && key !== scene.measure && "spare";
  /** @type {(key: string, name: string) => HTMLElement} */
  const header = (key, name) => {
    const direction = (key === "name") === isReversed ? "descending" : "ascending";
    const sort = () => store.go({ sort: key === column && !isReversed ? `-${key}` : key }, "map");
    const control = button(name, sort, { class: "", "aria-label": `Sort by ${name}` });
    return h("th", { scope: "col", "aria-sort": key === column && direction, class: spare(key) }, control);
  };
  /** @type {(row: { dot: Dot, place: number }) => HTMLElement} */
  const row = ({ dot, place }) =>
    h(
      "tr",
      pointing(explorer, dot),
      h("td", { class: "quiet" }, number(place)),
      h(
        "th",
        { scope: "row", title: dot.entity.fullName },
        swatch(dot.key.colour, dot.entity.kind),
        retraction(dot.entity),
        link(explorer, dot.entity, shortened(listedName(dot), LONGEST_NAME)),
      ),
      measures.map((measure) => h("td", { class: spare(measure) }, score(scene.score(dot, measure), measure))),
    );

  const body = h("tbody");
  const more = paged(body, rows, row, FIRST_ROWS);
  const headers = [h("th", {}, "#"), header("name", "Name"), ...measures.map((key) => header(key, MEASURES[key].name))];
  /** @type {[string, string][]} */
  const choices = [
    ["", "All papers"],
    ["filters", "The chosen"],
  ];
  const centralityOf = dropdown("Centrality among", choices, state.within, (within) => store.go({ within }));
  const notes = caveats(explorer);
  return [
    h("div", { class: "fields" }, sizeBy(explorer, "Rank and size by"), scene.canRescore && centralityOf),
    h(
      "div",
      { class: "titled" },
      h(
        "p",
        { class: "quiet" },
        `${counted(rows.length, scene.kinds.length === 1 ? scene.kinds[0] : "node")}. ${MEASURES[scene.measure].meaning}.`,
      ),
      queryButton("the ranking", offer(explorer, column === "name" ? scene.measure : column)),
    ),
    notes.length > 0 && h("p", { class: "note" }, notes.join(" ")),
    h("table", { class: "ranking" }, h("thead", {}, h("tr", {}, headers)), body),
    more,
  ];
}

/** @param {Dot} dot */
function listedName({ entity }) {
  return entity.kind === "category" ? entity.shortName : entity.name;
}

/**
 * Listeners that ring a dot on the map while its row is under the pointer or has the focus.
 * @param {Explorer} explorer
 * @param {Dot} dot
 */
function pointing(explorer, dot) {
  const [show, hide] = [() => explorer.point(explorer.scene.dotOf.get(dot.entity) ?? null), () => explorer.point(null)];
  return { pointerenter: show, focusin: show, pointerleave: hide, focusout: hide };
}
