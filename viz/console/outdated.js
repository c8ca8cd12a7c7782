/** Says so when the graph has been built again since the page was made. */

import { button, byId, fill } from "../core/dom.js";
import { PAYLOAD } from "../data/schema.js";
import { currentBuild } from "./client.js";

const EVERY_MS = 10_000;

/** @param {string} build that the server now has */
export function noteBuild(build) {
  const notice = byId("outdated");
  if (build === PAYLOAD.build || !notice.hidden) return;
  const reload = button("Reload", () => location.reload());
  fill(notice, "This page is out of date: the graph has changed. Queries already answer from the new one.", reload);
  notice.hidden = false;
}

export function watchBuilds() {
  // A server that has stopped is reported by the next query.
  const check = () => document.hidden || !byId("outdated").hidden || currentBuild().then(noteBuild, () => {});
  setInterval(check, EVERY_MS);
  addEventListener("focus", check);
}
