/** Puts the page's features together. */

import { byId } from "./core/dom.js";
import { PAYLOAD } from "./data/schema.js";
import { Explorer } from "./explorer.js";
import { mountMap } from "./map/map.js";
import { mountOverlay } from "./map/overlay.js";
import { mountPanel } from "./panels/panel.js";
import { mountSaving } from "./save/saving.js";
import { mountSearch } from "./search/box.js";

export function start() {
  const explorer = new Explorer(PAYLOAD);
  mountOverlay(explorer);
  mountPanel(explorer);
  mountSearch(explorer);
  const stage = mountMap(explorer);
  mountSaving(explorer, stage);
  byId("theme").addEventListener("click", () => {
    explorer.store.amend({ theme: explorer.theme === "dark" ? "light" : "dark" });
    explorer.store.announce("map");
  });
  // As on any page that pyvis writes, `network` is vis-network's object.
  Object.assign(window, { network: stage.network });
  return explorer;
}
