/** A field for each parameter that the query declares. One that takes a node suggests nodes by name. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Parameter } from "./client.js" */
import { fill, h } from "../core/dom.js";
import { KINDS } from "../data/schema.js";
import { picker } from "../search/picker.js";

export class Fields {
  element = h("div", { class: "parameters" });
  /** @type {Map<string, string>} A node's id, or else what was typed. */
  #values = new Map();
  /** @type {Parameter[]} */
  #parameters = [];
  #explorer;
  #run;

  /**
   * @param {Explorer} explorer
   * @param {() => void} run
   */
  constructor(explorer, run) {
    this.#explorer = explorer;
    this.#run = run;
  }

  /** As an address writes them. */
  get values() {
    return String(new URLSearchParams([...this.#values].filter(([, value]) => value)));
  }

  set values(text) {
    if (text === this.values) return;
    this.#values = new Map(new URLSearchParams(text));
    this.#draw();
  }

  /** @param {Parameter[]} parameters */
  show(parameters) {
    if (JSON.stringify(parameters) === JSON.stringify(this.#parameters)) return;
    this.#parameters = parameters;
    this.#draw();
  }

  #draw() {
    fill(
      this.element,
      this.#parameters.map((parameter) => this.#field(parameter)),
    );
  }

  /** @param {Parameter} parameter */
  #field({ name, type, default: usual, meaning }) {
    const isNode = type === "node" || type in KINDS;
    /** @param {{ id: string, fullName: string }} entity */
    const choose = ({ id, fullName }) => {
      input.value = fullName;
      this.#values.set(name, id);
      this.#run();
    };
    const label = `Parameter ${name}`;
    const control = isNode
      ? picker(this.#explorer, label, choose, type in KINDS ? type : undefined, usual ?? "Type a name")
      : h("input", { "aria-label": label, placeholder: usual ?? type });
    const input = /** @type {HTMLInputElement} */ (control.querySelector("input") ?? control);
    const value = this.#values.get(name) ?? "";
    input.value = (isNode && this.#explorer.library.byId.get(value)?.fullName) || value;
    input.addEventListener("input", () => this.#values.set(name, input.value));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.defaultPrevented) this.#run();
    });
    return h("div", { class: "field", title: meaning }, h("span", {}, meaning ? `${name}: ${meaning}` : name), control);
  }
}
