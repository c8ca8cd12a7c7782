/** The side panel: the open card, or else one of the tabs. */

/** @import { Children } from "../core/dom.js" */
/** @import { Explorer } from "../explorer.js" */
import { card } from "../cards/card.js";
import { button, byId, focusedIn, giveFocus, refill } from "../core/dom.js";
import { NO_CARD, subjectOf } from "../core/state.js";
import { filtersTab } from "./filters.js";
import { legendTab } from "./legend.js";
import { papersTab } from "./papers.js";
import { rankingTab } from "./ranking.js";
import { topicsTab } from "./topics.js";

/** @type {Record<string, (explorer: Explorer) => Children>} */
const TABS = { Legend: legendTab, Ranking: rankingTab, Papers: papersTab, Charts: topicsTab, Filters: filtersTab };

/** @param {Explorer} explorer */
export function mountPanel(explorer) {
  const { store } = explorer;
  const [tabs, panel] = [byId("tabs"), byId("panel")];
  /** @type {Map<string, { top: number, focused: string | null }>} How each tab and card was left, for coming back. */
  const left = new Map();
  let showing = "";
  const close = () => store.go(NO_CARD, "map");
  const hasFocus = () => [tabs, panel].some((part) => part.contains(document.activeElement));

  explorer.watch(() => {
    const { state } = explorer;
    const tab = Object.keys(TABS).find((name) => name.toLowerCase() === state.tab) ?? "Legend";
    const content = card(explorer);
    const hadFocus = hasFocus();
    left.set(showing, { top: panel.scrollTop, focused: focusedIn(panel) });
    showing = content ? subjectOf(state) : tab;
    const { top = 0, focused = null } = left.get(showing) ?? {};
    refill(tabs, content ? cardButtons(explorer, close) : tabButtons(explorer, tab));
    refill(panel, content ?? TABS[tab](explorer), hadFocus && !focusedIn(tabs) ? focused : null);
    panel.scrollTop = top;
    if (hadFocus && !hasFocus()) giveFocus(panel.querySelector("h2") ?? tabs.querySelector("[aria-pressed=true]"));
  });
  byId("enlarge").addEventListener("click", () => {
    byId("enlarge").ariaPressed = String(byId("enlarge").ariaPressed !== "true");
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog")) close();
  });
}

/**
 * @param {Explorer} explorer
 * @param {string} current
 */
function tabButtons({ store }, current) {
  return Object.keys(TABS).map((name) =>
    button(name, () => store.go({ tab: name.toLowerCase() }, "map"), {
      class: "tab",
      "aria-pressed": String(name === current),
    }),
  );
}

/**
 * @param {Explorer} explorer
 * @param {() => void} close
 */
function cardButtons({ store }, close) {
  return [
    button("‹ Back", () => store.back(), { class: "tab", "aria-label": "Back", disabled: !store.canGoBack }),
    button("Close ×", close, { class: "tab close", "aria-label": "Close the card" }),
  ];
}
