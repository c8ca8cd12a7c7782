/** A field that suggests entities as one types, for the mouse and the keyboard. */

/** @import { Entity } from "../data/library.js" */
/** @import { Kind } from "../data/payload.d.ts" */
/** @import { Explorer } from "../explorer.js" */
/** @import { Hit } from "./index.js" */
import { h } from "../core/dom.js";
import { Suggestions } from "../core/suggestions.js";
import { counted, noun, number } from "../core/text.js";

const MOST_HITS = 40;

/**
 * @param {Explorer} explorer
 * @param {string} label
 * @param {(entity: Entity) => void} choose
 * @param {Kind} [kind]
 * @param {string} [placeholder]
 */
export function picker(explorer, label, choose, kind, placeholder = label) {
  const input = h("input", { type: "search", role: "combobox", "aria-label": label, placeholder, autocomplete: "off" });
  input.spellcheck = false;
  const suggestions = new Suggestions(input);

  function suggest() {
    if (!input.value.trim()) return suggestions.close();
    const { hits, total, isGuess } = explorer.index.search(input.value, MOST_HITS, kind);
    const more = total > hits.length ? `The best ${hits.length} of ${number(total)} matches` : "";
    const rest = isGuess ? "Nothing is spelt so. These names are close." : more;
    const options = hits.map((hit) => ({ content: hitRow(hit), choose: () => accept(hit.entity) }));
    suggestions.open(options, total === 0 ? `Nothing in this page matches “${input.value.trim()}”` : rest);
  }

  /** @param {Entity} entity */
  function accept(entity) {
    input.value = "";
    choose(entity);
  }

  input.addEventListener("input", suggest);
  input.addEventListener("focus", suggest);
  return h("div", { class: "picker" }, input, suggestions.element);
}

/** @param {Hit} hit */
function hitRow({ entity, context }) {
  const byline = entity.authors.slice(0, 6).map((author) => author.name);
  const count = entity.kind !== "paper" && entity.count > 0 && counted(entity.count, "paper");
  const detail = [count, context || byline.join(", ")].filter(Boolean).join(" · ");
  return [
    h("strong", {}, entity.facts.retracted && "Retracted: ", entity.fullName),
    h("span", { class: "kind" }, noun(entity.kind)),
    h("small", {}, detail),
  ];
}
