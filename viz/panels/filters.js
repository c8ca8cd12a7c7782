/** The controls that choose papers. */

/** @import { Explorer } from "../explorer.js" */
import { chosenScope, coverageNote, missingAbstracts } from "../cards/scopes.js";
import { button, dropdown, h } from "../core/dom.js";
import { extent, tally } from "../core/lists.js";
import { ids, including, NO_FILTERS } from "../core/state.js";
import { counted, headingOf, number } from "../core/text.js";
import { KINDS, LINKED_KINDS, RELATIONS } from "../data/schema.js";
import { queryButton } from "../queries/offer.js";
import { papersQuery } from "../queries/sparql.js";
import { clauses, conditions, withCondition } from "../scene/filters.js";
import { picker } from "../search/picker.js";

const LEAST_PAPERS = [2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100];

/** @param {Explorer} explorer */
export function filtersTab(explorer) {
  const { library, scene, state, store } = explorer;
  /** @type {(label: string, key: string, choices: [string, string][]) => HTMLElement | false} */
  const filter = (label, key, choices) =>
    choices.length > 0 && dropdown(label, [["", "Any"], ...choices], state[key], (value) => store.go({ [key]: value }));

  /** @type {[string, string][]} */
  const years = library.years.map((year) => [String(year), String(year)]);
  const [, most] = extent(scene.network.vertices.map((vertex) => vertex.entity.count));
  const kinds = LINKED_KINDS.filter((kind) => library.ofKind(kind).length > (KINDS[kind].isPrimary ? 0 : 1));
  const passing = scene.chosen ? `${number(scene.chosen.size)} of ` : "";
  const isByText = clauses(library, state).some(([{ kind }]) => RELATIONS[KINDS[kind].relation].isQuoted);
  return [
    h(
      "div",
      { class: "titled" },
      h("p", {}, `${passing}${counted(library.papers.length, "paper")} chosen.`),
      queryButton("the chosen papers", { explorer, write: () => papersQuery(chosenScope(explorer)) }),
    ),
    h("p", { class: "quiet" }, "Filters choose papers, and the map keeps what those papers support."),
    coverageNote(explorer),
    isByText && missingAbstracts(explorer),
    h(
      "div",
      { class: "fields stacked" },
      years.length > 1 &&
        h("div", { class: "fields" }, filter("From year", "from", years), filter("To year", "to", years)),
      kinds.map((kind) => (KINDS[kind].includesNarrower ? listField : searchField)(explorer, kind)),
      library.facets.map((name) => valueField(explorer, name)),
      filter(
        "Number of papers",
        "min",
        LEAST_PAPERS.filter((least) => least <= most).map((least) => [String(least), `${least} or more`]),
      ),
    ),
    years.length === 0 && h("p", { class: "note" }, "No paper has a year. To supply one: kg build FILE --year YEAR"),
    Boolean(scene.chosen || state.min) &&
      h(
        "div",
        { class: "actions" },
        button("Clear the filters", () => store.go(NO_FILTERS)),
      ),
  ];
}

/**
 * @param {Explorer} explorer
 * @param {string} kind
 */
function listField({ library, state, store }, kind) {
  const entities = library.ofKind(kind).toSorted((a, b) => a.name.localeCompare(b.name));
  /** @type {[string, string][]} */
  const choices = entities.map(({ id, name, count }) => [id, `${name} (${number(count)})`]);
  if (/[ ,]/.test(state[kind])) choices.unshift([state[kind], "Several"]);
  return dropdown(headingOf(kind), [["", "Any"], ...choices], state[kind], (value) => store.go({ [kind]: value }));
}

/**
 * Each entity that is added lets in its papers too.
 * @param {Explorer} explorer
 * @param {string} kind
 */
function searchField(explorer, kind) {
  const { library, state, store } = explorer;
  const lists = state[kind].split(",");
  const names = library.find(ids(lists[lists.length - 1])).map((entity) => entity.fullName);
  const prompt = names.length > 0 ? `${names.join(" or ")}: type to add one` : "Any: type to choose one";
  /** @param {{ id: string }} entity */
  const add = ({ id }) => store.go({ [kind]: lists.with(-1, including(lists[lists.length - 1], id)).join() });
  const label = headingOf(kind);
  return h("div", { class: "field" }, h("span", {}, label), picker(explorer, label, add, kind, prompt));
}

/**
 * @param {Explorer} explorer
 * @param {string} name of an attribute or a kept column
 */
function valueField({ library, state, store }, name) {
  const counts = tally(library.papers.flatMap((paper) => paper.values(name)));
  /** @type {[string, string][]} */
  const choices = counts.map(([value, count]) => [value, `${value} (${number(count)})`]);
  const current = new Map(conditions(library, state)).get(name) ?? "";
  return dropdown(headingOf(name), [["", "Any"], ...choices], current, (to) =>
    store.go(withCondition(state, name, to)),
  );
}
