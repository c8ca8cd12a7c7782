/** The search box in the header. The slash key goes to it. */

/** @import { Explorer } from "../explorer.js" */
import { byId, giveFocus } from "../core/dom.js";
import { NO_CARD } from "../core/state.js";
import { picker } from "./picker.js";

const INDEX_AFTER_MS = 200;

/** @param {Explorer} explorer */
export function mountSearch(explorer) {
  const hint = "Search people, papers, methods and abstracts";
  /** @param {{ id: string }} entity */
  const open = ({ id }) => {
    explorer.store.go({ ...NO_CARD, node: id }, "search");
    // Tab then leads into the card, and a phone puts away the keyboard that would cover it.
    giveFocus(byId("panel").querySelector("h2"));
  };
  const box = picker(explorer, "Search", open, undefined, hint);
  byId("search").append(box);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (event.key !== "/" || isTyping) return;
    event.preventDefault();
    box.querySelector("input")?.focus();
  });
  // Made once the map is up, so that neither the map nor the first key has to wait for it.
  setTimeout(() => explorer.index, INDEX_AFTER_MS);
}
