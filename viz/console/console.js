/** The query console, below the map. It is open while the state holds a query. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Answer, Question, Vocabulary } from "./client.js" */
import { link } from "../cards/parts.js";
import { button, byId, fill, h } from "../core/dom.js";
import { NO_CARD, NO_FILTERS, NO_FOCUS } from "../core/state.js";
import { counted } from "../core/text.js";
import { term } from "../queries/sparql.js";
import { download } from "../save/files.js";
import { ask, parametersOf, vocabulary } from "./client.js";
import { completions } from "./completions.js";
import { answerNetwork } from "./drawing.js";
import { Editor } from "./editor.js";
import { Fields } from "./fields.js";
import { QueryHistory } from "./history.js";
import { noteBuild, watchBuilds } from "./outdated.js";
import { entityOf, resultFile, resultTable } from "./results.js";

const FIRST_QUERY = `SELECT ?method (COUNT(?paper) AS ?papers) {
  ?paper kg:mentions ?method
}
GROUP BY ?method
ORDER BY DESC(?papers)
LIMIT 50`;
const PAUSE_MS = 250;
const MOST_EXPLAINED = 4;

/** @param {Explorer} explorer */
export function mountConsole(explorer) {
  const queries = new QueryConsole(explorer);
  byId("open-console").addEventListener("click", () => queries.toggle());
  explorer.openQuery = (query) => queries.open({ query, values: "" });
  explorer.watch(() => queries.follow());
  watchBuilds();
}

class QueryConsole {
  #element = byId("console");
  #editor = new Editor(
    () => this.open(this.#written),
    () => this.#reread(PAUSE_MS),
  );
  #history = new QueryHistory((question) => this.open(question));
  #examples = h("select", { "aria-label": "Examples" }, h("option", { value: "" }, "Examples…"));
  #runButton = button("Run", () => (this.#running ? this.#stop() : this.open(this.#written)), {
    class: "button primary",
    title: "Ctrl+Enter",
  });
  #legend = h("p", { class: "legend" });
  #outcome = h("div", { class: "bar", role: "status" });
  #results = h("div", { class: "results", tabindex: 0, role: "region", "aria-label": "Results" });
  /** @type {AbortController | null} */
  #running = null;
  /** @type {Question} */
  #asked = { query: "", values: "" };
  /** The SPARQL whose answer is the map of the result. */
  #drawn = "";
  #rereading = 0;
  #explorer;
  #fields;
  /** @type {Promise<Vocabulary> | undefined} */
  #vocabulary;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    this.#fields = new Fields(explorer, () => this.open(this.#written));
    const bar = h("div", { class: "bar" }, this.#examples, this.#history.element, this.#runButton);
    fill(
      this.#element,
      h("div", {}, bar, this.#fields.element, this.#editor.element, this.#legend),
      h("div", {}, this.#outcome, this.#results),
    );
    addEventListener("pagehide", () => this.#history.keep(this.#written));
  }

  get #written() {
    return { query: this.#editor.value, values: this.#fields.values };
  }

  toggle() {
    const { state, store } = this.#explorer;
    store.go(
      state.query ? { query: "", values: "" } : { ...this.#asked, query: this.#asked.query || FIRST_QUERY },
      "map",
    );
    if (!state.query) this.#editor.focus();
  }

  /** @param {Question} question is run, even if it was the last one */
  open(question) {
    if (!question.query.trim()) return;
    this.#asked = { query: "", values: "" };
    this.#explorer.store.go(question, "map");
  }

  /** Shows and answers the state's query, which may come from a link or from a step back. */
  follow() {
    const { query, values, map, drawn } = this.#explorer.state;
    this.#element.hidden = !query;
    byId("open-console").setAttribute("aria-expanded", String(Boolean(query)));
    if (query && (query !== this.#asked.query || values !== this.#asked.values)) this.#run({ query, values });
    const wanted = drawn || (this.#drawn ? "" : query);
    if (map === "result" && wanted && wanted !== this.#drawn) this.#redraw(wanted);
  }

  /** @param {string} sparql of an address, which arrives before its answer does */
  async #redraw(sparql) {
    this.#drawn = sparql;
    const answer = await ask({ query: sparql, values: "" }).catch((error) => this.#fail(error));
    if (!answer || this.#drawn !== sparql) return;
    this.#explorer.atlas.set("result", answerNetwork(this.#explorer, answer));
    this.#explorer.store.announce("history");
  }

  #stop() {
    this.#running?.abort();
    this.#setRunning(null);
    fill(this.#outcome, h("span", {}, "Stopped"));
  }

  /** @param {AbortController | null} running */
  #setRunning(running) {
    this.#running = running;
    this.#runButton.textContent = running ? "Stop" : "Run";
  }

  /** @param {Question} question */
  async #run(question) {
    const running = new AbortController();
    this.#running?.abort();
    this.#setRunning(running);
    this.#asked = question;
    this.#history.keep(this.#written);
    this.#history.keep(question);
    this.#editor.value = question.query;
    this.#fields.values = question.values;
    this.#reread(0);
    // Once an example has been edited, it can be chosen again.
    if (this.#examples.value !== question.query) this.#examples.value = "";
    fill(this.#outcome, h("span", {}, "Running…"));
    fill(this.#results);
    try {
      this.#vocabulary ??= this.#loadVocabulary();
      const [answer, { prefixes }] = await Promise.all([ask(question, running.signal), this.#vocabulary]);
      if (!running.signal.aborted) this.#show(answer, prefixes);
    } catch (error) {
      if (!running.signal.aborted) this.#fail(error);
    }
    if (!running.signal.aborted) this.#setRunning(null);
  }

  /**
   * Names the nodes whose ids the text has, and gives its parameters their fields.
   * @param {number} pause
   */
  #reread(pause) {
    clearTimeout(this.#rereading);
    this.#rereading = setTimeout(async () => {
      const text = this.#editor.value;
      const ids = [...new Set(text.match(/\w+:[\w-]+/g))].map((name) => name.replace(":", "/"));
      const named = this.#explorer.library.find(ids).slice(0, MOST_EXPLAINED);
      fill(
        this.#legend,
        named.map((entity) => h("span", {}, `${term(entity)} is `, link(this.#explorer, entity))),
      );
      const parameters = await parametersOf(text).catch(() => []);
      if (text === this.#editor.value) this.#fields.show(parameters);
    }, pause);
  }

  async #loadVocabulary() {
    const known = await vocabulary().catch((error) => {
      this.#vocabulary = undefined;
      throw error;
    });
    this.#editor.completions = (line) => completions(this.#explorer, known, line);
    this.#examples.append(...known.examples.map(({ question, text }) => h("option", { value: text }, question)));
    this.#examples.addEventListener("change", () => {
      const example = known.examples[this.#examples.selectedIndex - 1];
      if (example) this.open({ query: example.text, values: String(new URLSearchParams(example.values)) });
    });
    return known;
  }

  /**
   * @param {Answer} answer
   * @param {Vocabulary["prefixes"]} prefixes
   */
  #show(answer, prefixes) {
    const explorer = this.#explorer;
    const { rows, triples, notes, sparql } = answer;
    const hasNodes = rows.some((row) => row.some((each) => entityOf(explorer, each)));
    const draw = () => {
      this.#drawn = sparql;
      explorer.atlas.set("result", answerNetwork(explorer, answer));
      explorer.store.go({ map: "result", drawn: sparql, ...NO_CARD, ...NO_FOCUS, ...NO_FILTERS });
    };
    const isGraph = triples !== undefined;
    const save = () =>
      isGraph
        ? download(new Blob([triples], { type: "text/turtle" }), "result.ttl")
        : download(resultFile(explorer, answer), "result.csv");
    fill(
      this.#outcome,
      h("span", {}, counted(rows.length, isGraph ? "triple" : "row")),
      button("Draw this result", draw, { disabled: !hasNodes, title: !hasNodes && "Select nodes, not only labels" }),
      button(`Download ${isGraph ? "Turtle" : "CSV"}`, save),
    );
    fill(
      this.#results,
      notes.map((note) => h("p", { class: "note" }, note)),
      resultTable(explorer, answer, prefixes),
    );
    noteBuild(answer.build);
  }

  /** @param {unknown} error */
  #fail(error) {
    const message = error instanceof Error ? error.message : String(error);
    fill(this.#outcome, h("span", {}, "No answer"));
    fill(this.#results, h("pre", { role: "alert" }, message));
    this.#editor.markError(message);
  }
}
