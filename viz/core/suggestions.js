/** The list that drops from a text field. The arrow keys move in it, Enter chooses and Escape closes. */

/** @import { Children } from "./dom.js" */
import { fill, h } from "./dom.js";

/** @typedef {{ content: Children, choose: () => void }} Option */

let lists = 0;

export class Suggestions {
  /** @type {Option[]} */
  #options = [];
  #active = 0;
  #list = h("ul", { role: "listbox", id: `suggestions-${++lists}`, "aria-label": "Suggestions" });
  #footer = h("p", { role: "status" });
  #field;
  #choosingKeys;
  // Pressing on the list must not take the focus from the field, which would close it.
  element = h("div", { class: "suggestions", mousedown: (event) => event.preventDefault() }, this.#list, this.#footer);

  /**
   * @param {HTMLElement} field
   * @param {{ tabChooses?: boolean }} [options]
   */
  constructor(field, { tabChooses = false } = {}) {
    this.#choosingKeys = tabChooses ? ["Enter", "Tab"] : ["Enter"];
    this.#field = field;
    field.setAttribute("aria-controls", this.#list.id);
    field.setAttribute("aria-autocomplete", "list");
    field.addEventListener("keydown", (event) => this.#press(event));
    field.addEventListener("blur", () => this.close());
    this.close();
  }

  /**
   * @param {Option[]} options
   * @param {string} [footer]
   */
  open(options, footer = "") {
    this.#options = options;
    const rows = options.map(({ content }, at) =>
      h("li", { role: "option", id: `${this.#list.id}-${at}`, click: () => this.#choose(at) }, content),
    );
    fill(this.#list, rows);
    fill(this.#footer, footer);
    this.element.hidden = options.length === 0 && !footer;
    if (this.#field.role === "combobox") this.#field.setAttribute("aria-expanded", String(!this.element.hidden));
    this.#activate(0);
  }

  close() {
    this.open([]);
  }

  /** @param {number} at */
  #activate(at) {
    this.#list.children[this.#active]?.removeAttribute("aria-selected");
    this.#active = at;
    const row = this.#list.children[at];
    row?.setAttribute("aria-selected", "true");
    row?.scrollIntoView({ block: "nearest" });
    this.#field.setAttribute("aria-activedescendant", row?.id ?? "");
  }

  /** @param {number} at */
  #choose(at) {
    const option = this.#options[at];
    this.close();
    option?.choose();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.element.hidden || event.isComposing || event.ctrlKey || event.metaKey) return;
    const count = this.#options.length || 1;
    if (event.key === "ArrowDown") this.#activate((this.#active + 1) % count);
    else if (event.key === "ArrowUp") this.#activate((this.#active + count - 1) % count);
    else if (this.#choosingKeys.includes(event.key) && this.#options.length > 0) this.#choose(this.#active);
    else if (event.key === "Escape") this.close();
    else return;
    event.preventDefault();
  }
}
