/** The view's state. It lives in the URL fragment, so a link restores the view and Back undoes a step. */

import { LINKED_KINDS } from "../data/schema.js";

/** Each kind has a filter of its own name. Its commas separate lists of ids, and a paper must have one of each list. */
export const NO_FILTERS = {
  ...Object.fromEntries(LINKED_KINDS.map((kind) => [kind, ""])),
  where: "",
  from: "",
  to: "",
  min: "",
};

/** Every value is a string, and a list of ids is separated by spaces. */
const BLANK = {
  map: "",
  node: "",
  edge: "",
  path: "",
  group: "",
  focus: "",
  hops: "",
  ...NO_FILTERS,
  within: "",
  size: "",
  colour: "",
  tab: "",
  sort: "",
  query: "",
  values: "",
  drawn: "",
  theme: "",
  at: "",
};

/** @typedef {typeof BLANK & Record<string, string>} State */
/** @typedef {Partial<State>} Change */
/** @typedef {"history" | "map" | "search" | "page"} Cause A step back or forward, a click on the map, a search, or any other control. */

export const NO_CARD = { node: "", edge: "", path: "", group: "" };
export const NO_FOCUS = { focus: "", hops: "" };

/** @param {string} list */
export function ids(list) {
  return list.split(" ").filter(Boolean);
}

/**
 * What tells the open card from every other. It is empty when none is open.
 * @param {State} state
 */
export function subjectOf({ node, edge, path, group }) {
  return node || edge || path || group ? [node, edge, path, group].join() : "";
}

/**
 * The list with one more id, unless it has it already.
 * @param {string} list
 * @param {string} id
 */
export function including(list, id) {
  return [...new Set([...ids(list), id])].join(" ");
}

/** @param {Change} state */
export function fragment(state) {
  const pairs = Object.entries(state).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${String(new URLSearchParams(pairs)).replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

/**
 * A bare fragment would be read against the `<base>` that a viewer such as JupyterLab's adds, and be refused.
 * @param {State} state
 */
function address(state) {
  return new URL(fragment(state), location.href);
}

/** @returns {State} */
function fromAddress() {
  const given = [...new URLSearchParams(location.hash.slice(1))].filter(([key]) => Object.hasOwn(BLANK, key));
  return { ...BLANK, ...Object.fromEntries(given) };
}

export class Store {
  state = fromAddress();
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  /** A notebook's frame has no address of its own, so its earlier states are kept here. @type {State[] | null} */
  #trail = location.protocol === "about:" ? [] : null;

  constructor() {
    addEventListener("popstate", () => this.#restore(fromAddress()));
  }

  /** @param {(cause: Cause) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Takes a step that Back undoes.
   * @param {Change} change
   * @param {Cause} [cause]
   */
  go(change, cause = "page") {
    const next = Object.assign({ ...this.state }, change);
    if (fragment(next) !== fragment(this.state)) {
      if (this.#trail) this.#trail.push(this.state);
      else history.pushState({ canGoBack: true }, "", address(next));
    }
    this.state = next;
    this.announce(cause);
  }

  /**
   * Notes a change without taking a step or redrawing.
   * @param {Change} change
   */
  amend(change) {
    const before = fragment(this.state);
    this.state = Object.assign({ ...this.state }, change);
    if (!this.#trail && fragment(this.state) !== before) history.replaceState(history.state, "", address(this.state));
  }

  get canGoBack() {
    return this.#trail ? this.#trail.length > 0 : Boolean(history.state?.canGoBack);
  }

  back() {
    if (this.#trail) this.#restore(this.#trail.pop() ?? this.state);
    else history.back();
  }

  /** @param {Cause} cause */
  announce(cause) {
    for (const listener of this.#listeners) listener(cause);
  }

  /** @param {State} state */
  #restore(state) {
    this.state = { ...state, theme: this.state.theme || state.theme };
    this.announce("history");
  }
}
