/** The query's text area, which completes prefixes, terms and names, and shows where an error lies. */

/** @import { Completion } from "./completions.js" */
import { fill, h } from "../core/dom.js";
import { Suggestions } from "../core/suggestions.js";

const LONGEST_LINE = 500;

export class Editor {
  /** @type {(line: string) => Completion[]} Given a line up to the caret. */
  completions = () => [];
  #text = h("textarea", { "aria-label": "SPARQL query", spellcheck: "false", autocapitalize: "off" });
  /** The same text, invisible, behind the text area: it can hold a mark, and tell where the caret is. */
  #mirror = h("pre", { "aria-hidden": "true" });
  #suggestions = new Suggestions(this.#text, { tabChooses: true });
  element = h("div", { class: "editor" }, this.#mirror, this.#text, this.#suggestions.element);

  /**
   * @param {() => void} run
   * @param {() => void} changed
   */
  constructor(run, changed) {
    this.#text.addEventListener("input", changed);
    this.#text.addEventListener("input", () => this.#complete());
    this.#text.addEventListener("click", () => this.#suggestions.close());
    this.#text.addEventListener("scroll", () => this.#mirror.scrollTo(0, this.#text.scrollTop));
    this.#text.addEventListener("keydown", (event) => {
      if (event.key === "ArrowLeft" || event.key === "ArrowRight") this.#suggestions.close();
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      run();
    });
  }

  get value() {
    return this.#text.value;
  }

  set value(text) {
    this.#text.value = text;
    this.#mirror.replaceChildren();
    this.#suggestions.close();
  }

  focus() {
    this.#text.focus();
  }

  /**
   * Marks the word at the line and column that an error message names, if it names any.
   * @param {string} message
   */
  markError(message) {
    const [, line, column] = message.match(/line (\d+), column (\d+)/) ?? [];
    if (!line) return;
    const lines = this.value.split("\n");
    const before = [
      ...lines.slice(0, Number(line) - 1),
      [...(lines[Number(line) - 1] ?? "")].slice(0, Number(column) - 1).join(""),
    ];
    const start = Math.min(before.join("\n").length, this.value.length);
    const word = this.value.slice(start).match(/^\S*/)?.[0] ?? "";
    this.#text.setSelectionRange(start, start);
    this.focus();
    const mark = this.#reflect(start, start + word.length, "error");
    this.#text.scrollTo(0, mark.offsetTop - this.#text.clientHeight / 2);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} style of the span between them, which is returned
   */
  #reflect(start, end, style) {
    const span = h("span", { class: style }, this.value.slice(start, end) || " ");
    fill(this.#mirror, this.value.slice(0, start), span, this.value.slice(end), "\n");
    this.#mirror.scrollTo(0, this.#text.scrollTop);
    return span;
  }

  #complete() {
    const end = this.#text.selectionStart;
    const line = this.value.slice(0, end).split("\n").pop() ?? "";
    const offered = line.length > LONGEST_LINE ? [] : this.completions(line);
    const span = this.#reflect(end - (offered[0]?.replaces ?? 0), end, "");
    const options = offered.map(({ text, replaces, name, comment }) => ({
      content: [h("strong", {}, name), h("small", { title: comment }, comment)],
      choose: () => {
        this.#text.setRangeText(text, end - replaces, end, "end");
        this.#text.dispatchEvent(new Event("input"));
      },
    }));
    this.#suggestions.open(options);
    const top = span.offsetTop + span.offsetHeight - this.#text.scrollTop;
    const { style } = this.#suggestions.element;
    style.setProperty("--left", `${span.offsetLeft}px`);
    style.setProperty("--top", `${top}px`);
  }
}
