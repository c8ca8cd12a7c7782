/** The queries that were run or left as drafts, newest first. The browser keeps them from one visit to the next. */

/** @import { Question } from "./client.js" */
import { fill, h } from "../core/dom.js";
import { shortened } from "../core/text.js";

const KEY = "paperkg-queries";
const MOST = 50;

export class QueryHistory {
  element = h("select", { "aria-label": "History" });
  /** @type {Question[]} */
  #questions = stored();

  /** @param {(question: Question) => void} choose */
  constructor(choose) {
    this.element.addEventListener("change", () => {
      const question = this.#questions[Number(this.element.value)];
      this.element.value = "";
      choose(question);
    });
    this.#draw();
  }

  /** @param {Question} question */
  keep(question) {
    if (!question.query.trim()) return;
    const others = this.#questions.filter(
      ({ query, values }) => query !== question.query || values !== question.values,
    );
    this.#questions = [question, ...others].slice(0, MOST);
    this.#draw();
    try {
      localStorage.setItem(KEY, JSON.stringify(this.#questions));
    } catch {
      // Where the browser keeps nothing, the history lasts as long as the page.
    }
  }

  #draw() {
    const options = this.#questions.map(({ query }, at) =>
      h("option", { value: at }, shortened(query.replace(/\s+/g, " ").trim(), 110)),
    );
    fill(this.element, h("option", { value: "", hidden: true }, "History…"), options);
    this.element.value = "";
  }
}

/** @returns {Question[]} */
function stored() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY) ?? "[]")].filter((each) => typeof each.query === "string");
  } catch {
    return [];
  }
}
