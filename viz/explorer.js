/** Holds the page's data and state, and derives the scene from them. Every feature is handed this one object. */

import { Store } from "./core/state.js";
import { Library } from "./data/library.js";
import { Atlas } from "./data/network.js";
/** @import { Cause } from "./core/state.js" */
/** @import { Payload } from "./data/payload.d.ts" */
/** @import { Dot } from "./scene/scene.js" */
import { showQuery } from "./queries/offer.js";
import { Scene, SHAPING } from "./scene/scene.js";
import { spotlight } from "./scene/spotlight.js";
import { SearchIndex } from "./search/index.js";

/**
 * @typedef {object} Update
 * @property {Cause} cause
 * @property {boolean} reshaped whether there are other dots than before, or in other places
 */

export class Explorer {
  store = new Store();
  /** @type {((update: Update) => void)[]} */
  #features = [];
  #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #shape = "";
  #look = "";
  /** @type {SearchIndex | undefined} */
  #index;
  /** Shows where a dot is, while the pointer rests on its row in a table. @type {(dot: Dot | null) => void} */
  point = () => {};
  /** Shows a query, which a page with a console also runs. */
  openQuery = showQuery;

  /** @param {Payload} payload */
  constructor(payload) {
    this.payload = payload;
    this.library = new Library(payload);
    this.atlas = new Atlas(payload.networks, this.library);
    this.scene = this.#currentScene();
    this.spotlight = spotlight(this.scene, this.library, this.state);
    this.store.subscribe((cause) => this.#update(cause));
    this.#prefersDark.addEventListener("change", () => this.store.announce("map"));
  }

  get state() {
    return this.store.state;
  }

  get index() {
    this.#index ??= new SearchIndex(this.library);
    return this.#index;
  }

  get theme() {
    const { theme } = this.state;
    if (theme === "dark" || theme === "light") return theme;
    return this.#prefersDark.matches ? "dark" : "light";
  }

  /**
   * Calls a feature now and after every change.
   * @param {(update: Update) => void} feature
   */
  watch(feature) {
    this.#features.push(feature);
    feature({ cause: "history", reshaped: true });
  }

  /** @param {Cause} cause */
  #update(cause) {
    const [shape, network] = [this.#shape, this.scene.network];
    this.scene = this.#currentScene();
    this.spotlight = spotlight(this.scene, this.library, this.state);
    const reshaped = shape !== this.#shape || network !== this.scene.network;
    for (const feature of this.#features) feature({ cause, reshaped });
  }

  /** @returns {Scene} the last scene again, if nothing that it depends on has changed */
  #currentScene() {
    const { state, atlas, theme } = this;
    const network = atlas.get(atlas.kinds.includes(state.map) ? state.map : this.payload.opening);
    const shape = SHAPING.map((key) => state[key]).join();
    const look = [state.size, state.colour, state.within, theme].join();
    /** @type {Scene | undefined} */
    const twin = shape === this.#shape && network === this.scene.network ? this.scene : undefined;
    if (twin && look === this.#look) return twin;
    [this.#shape, this.#look] = [shape, look];
    document.documentElement.dataset.theme = theme;
    return new Scene(network, this.library, state, this.payload.palettes[theme], twin);
  }
}
