/** Finds what lies under the pointer, whether it is live or painted. */

/** @import { Change } from "../core/state.js" */
/** @import { Dot, Line, Region, Scene } from "../scene/scene.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Label } from "./lettering.js" */
/** @import { Look } from "./look.js" */
import { counted, noun } from "../core/text.js";
import { behind } from "../data/projection.js";
import { onScreen, overlap } from "./lettering.js";

/** @typedef {{ title: string, detail: string, change: Change }} Target What to say of it, and what a click does. */

const REACH = 4;
/** Below this zoom a large map's lines are a haze, and a click among them is meant for the background. */
const LINES_FROM_SCALE = 0.25;

/**
 * @param {Point} pointer on the screen
 * @param {Camera} camera
 * @param {Look} look
 * @param {Label[]} labels
 * @returns {Target | null}
 */
export function pick(pointer, camera, look, labels) {
  const { scene, spotlight } = look;
  const spot = { left: pointer.x, top: pointer.y, width: 0, height: 0 };
  const anchor = labels.find(({ box, anchor }) => overlap(spot, onScreen(box, anchor, camera), -1))?.anchor;
  if (anchor) return "entity" in anchor ? dotTarget(anchor) : regionTarget(anchor, scene);

  const point = camera.pointAt(pointer);
  const dot = nearest(
    scene.dots,
    (each) => Math.hypot(each.x - point.x, each.y - point.y) * camera.scale - look.radius(each),
  );
  if (dot) return dotTarget(dot);

  const areDistinct = scene.lines.length < 2000;
  const legible = scene.lines.filter((line) => areDistinct || (camera.scale > LINES_FROM_SCALE && !look.crosses(line)));
  /** @param {Line} each */
  const distance = (each) => distanceToLine(point, each) * camera.scale;
  const line = nearest([...(spotlight?.lines ?? [])], distance) ?? nearest(legible, distance);
  return line ? lineTarget(line, scene) : null;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} distance in pixels
 */
function nearest(items, distance) {
  let [best, least] = [/** @type {Item | null} */ (null), REACH];
  for (const item of items) {
    const each = distance(item);
    if (each < least) [best, least] = [item, each];
  }
  return best;
}

/**
 * @param {Point} point
 * @param {Line} line
 */
function distanceToLine(point, { a, b }) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = Math.max(0, Math.min(1, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(a.x + along * dx - point.x, a.y + along * dy - point.y);
}

/** @param {Dot} dot */
function dotTarget({ entity, papers }) {
  const detail =
    entity.kind === "paper"
      ? `${entity.facts.retracted ? "retracted " : ""}paper`
      : `${noun(entity.kind)} · ${counted(papers, "paper")}`;
  return { title: entity.fullName, detail, change: { node: entity.id } };
}

/**
 * @param {Region} region
 * @param {Scene} scene
 */
function regionTarget({ name, group }, scene) {
  const size = scene.members.filter((dot) => dot.vertex.group === group).length;
  return { title: name, detail: `community · ${counted(size, "member")}`, change: { group: String(group) } };
}

/**
 * @param {Line} line
 * @param {Scene} scene
 */
function lineTarget({ a, b, shared, arrows }, scene) {
  const { rule } = scene.network;
  const title = `${a.entity.name} ${["—", "→", "↔"][arrows]} ${b.entity.name}`;
  const isPacked = !scene.projection || (!scene.chosen && a.vertex.isDrawn && b.vertex.isDrawn);
  const count = isPacked ? shared : behind(rule, a.entity, b.entity, scene.isChosen).papers.length;
  const amount = rule.type === "coupled" ? `${count} in common` : counted(count, "paper");
  const detail = count && rule.type !== "given" ? `link · ${amount}` : "link";
  return { title, detail, change: { edge: `${a.entity.id} ${b.entity.id}` } };
}
