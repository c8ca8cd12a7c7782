/** The map: aims the view as the state changes, and answers the pointer and the keyboard. */

/** @import { Explorer, Update } from "../explorer.js" */
/** @import { Spotlight } from "../scene/spotlight.js" */
/** @import { Camera } from "./camera.js" */
import { byId, fill, h } from "../core/dom.js";
import { including, NO_CARD, subjectOf } from "../core/state.js";
import { pick } from "./picking.js";
import { Stage } from "./stage.js";

/** The zoom at which a node's near neighbours can all be named. */
const READING_SCALE = 0.42;
const FRAMED_SHARE = 0.7;
const WORTH_ZOOMING = 1.5;
const ZOOM_STEP = 1.7;
/** How small the whole map may become, against the view that it fills. */
const LEAST_ZOOM = 0.3;
const PAN_STEP = 120;
/** In pixels: how near the edge a dot is as good as out of view, and how far the pointer may slip in a click. */
const EDGE = 30;
const SLIP = 6;
const DOUBLE_TAP_MS = 400;

/** @param {Explorer} explorer */
export function mountMap(explorer) {
  const stage = new Stage(explorer);
  const { store } = explorer;
  const whole = () => stage.camera.fitted(explorer.scene.dots);
  let fitted = whole();
  /** @type {string | null} Null until the map is first drawn. */
  let subject = null;

  stage.onSettled = () => {
    explorer.point(null);
    // With a card and no view, an address leads to the card's subject.
    store.amend({ at: stage.camera.equals(fitted) ? (subject ?? "") && "all" : String(stage.camera) });
  };
  explorer.watch((update) => {
    const previous = subject;
    subject = subjectOf(explorer.state);
    fitted = whole();
    explorer.point(null);
    const goal = aim(explorer, stage.camera, update, subject !== previous);
    if (goal && update.reshaped) stage.jump(goal);
    if (explorer.scene !== stage.look.scene || subject !== previous) stage.refresh();
    if (goal && !update.reshaped) stage.fly(goal);
    else stage.onSettled();
  });

  let sized = stage.camera;
  new ResizeObserver(() => {
    const before = stage.camera;
    if (before.width === sized.width && before.height === sized.height) return;
    sized = before;
    stage.network.setSize("100%", "100%");
    fitted = whole();
    stage.jump(explorer.state.at ? before : fitted);
    stage.refresh();
  }).observe(stage.element);

  explorer.point = (dot) => {
    const { camera } = stage;
    byId("pointer").hidden = !dot;
    if (dot) byId("pointer").style.translate = `${camera.screenX(dot)}px ${camera.screenY(dot)}px`;
  };
  listenToPointer(explorer, stage);
  listenToControls(stage, whole);
  return stage;
}

/**
 * Where the view should go after a change, or null to stay.
 * @param {Explorer} explorer
 * @param {Camera} camera
 * @param {Update} update
 * @param {boolean} hasNewCard
 */
function aim({ scene, spotlight, state }, camera, { cause, reshaped }, hasNewCard) {
  const whole = camera.fitted(scene.dots);
  if (cause === "history" && state.at) return camera.restored(state.at) ?? whole;
  const isAskedFor = cause === "search" || (hasNewCard && (cause === "page" || (cause === "history" && reshaped)));
  const isLost = isAskedFor && spotlight?.leads.some((dot) => !camera.sees(dot, -EDGE));
  if (!spotlight || !isAskedFor || scene.focused.length > 0) {
    return reshaped || cause === "history" || isLost ? whole : null;
  }
  if (whole.scale >= READING_SCALE) return whole;
  const near = camera.fitted(framed(spotlight));
  // A view that is hardly closer is not worth losing sight of the whole.
  return near.scale > WORTH_ZOOMING * whole.scale ? near.moved(near, Math.min(near.scale, READING_SCALE * 1.5)) : whole;
}

/**
 * The points to bring into view. A lone lead stands in the middle, and its farthest neighbours may stay outside.
 * @param {Spotlight} spotlight
 * @returns {Point[]}
 */
function framed({ leads, dots }) {
  if (leads.length !== 1) return [...dots];
  const [{ x, y }] = leads;
  return [...dots]
    .sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y))
    .slice(0, Math.ceil(dots.size * FRAMED_SHARE))
    .flatMap((dot) => [dot, { x: 2 * x - dot.x, y: 2 * y - dot.y }]);
}

/**
 * @param {Explorer} explorer
 * @param {Stage} stage
 */
function listenToPointer({ store }, stage) {
  const tooltip = byId("tooltip");
  /** @param {Point} pointer */
  const under = (pointer) => pick(pointer, stage.camera, stage.look, stage.labels);

  let pressed = { x: 0, y: 0 };
  let last = { x: 0, y: 0, time: -Infinity, node: "" };
  /** @param {MouseEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = stage.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  /** @type {(a: Point, b: Point) => number} */
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  /**
   * The first click lays the names out again, so the second means what the first one met.
   * @type {(event: MouseEvent, isSecond: boolean) => void}
   */
  const click = (event, isSecond) => {
    const [place, { node }] = [placeOf(event), last];
    if (distance(place, pressed) > SLIP) return;
    if (isSecond && distance(place, last) < EDGE) {
      if (node) store.go({ ...NO_CARD, node, focus: including(store.state.focus, node) });
      return;
    }
    const change = under(place)?.change;
    last = { ...place, time: event.timeStamp, node: change?.node ?? "" };
    store.go({ ...NO_CARD, ...change }, "map");
  };
  let isTouch = false;
  stage.element.addEventListener(
    "pointerdown",
    (event) => {
      isTouch = event.pointerType === "touch";
      pressed = event.isPrimary ? placeOf(event) : { x: Infinity, y: Infinity };
    },
    { capture: true },
  );
  // The system counts a mouse's clicks, which it does rightly however long the page takes over the first.
  stage.element.addEventListener("click", (event) => isTouch || click(event, event.detail === 2));
  stage.element.addEventListener("pointerup", (event) => {
    if (isTouch) click(event, event.timeStamp - last.time < DOUBLE_TAP_MS);
  });
  stage.element.addEventListener("pointermove", ({ offsetX: x, offsetY: y, buttons }) => {
    const target = buttons ? null : under({ x, y });
    tooltip.hidden = !target;
    stage.element.classList.toggle("pointing", Boolean(target));
    if (!target) return;
    fill(tooltip, h("strong", {}, target.title), h("span", {}, target.detail));
    const left = Math.max(4, Math.min(x + 14, stage.element.clientWidth - tooltip.offsetWidth - 4));
    const top = y + 70 > stage.element.clientHeight ? y - tooltip.offsetHeight - 10 : y + 16;
    tooltip.style.translate = `${left}px ${top}px`;
  });
  for (const event of ["pointerleave", "pointerdown", "wheel"]) {
    stage.element.addEventListener(event, () => tooltip.toggleAttribute("hidden", true), { passive: true });
  }
}

/**
 * @param {Stage} stage
 * @param {() => Camera} whole
 */
function listenToControls(stage, whole) {
  /** @param {number} factor */
  const zoom = (factor) => () => stage.fly(stage.camera.zoomed(factor, whole().scale * LEAST_ZOOM));
  /** @type {(across: number, down: number) => () => void} */
  const pan = (across, down) => () => {
    const { x, y, scale } = stage.camera;
    stage.jump(stage.camera.moved({ x: x + (across * PAN_STEP) / scale, y: y + (down * PAN_STEP) / scale }, scale));
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    "+": zoom(ZOOM_STEP),
    "=": zoom(ZOOM_STEP),
    "-": zoom(1 / ZOOM_STEP),
    0: () => stage.fly(whole()),
    ArrowLeft: pan(-1, 0),
    ArrowRight: pan(1, 0),
    ArrowUp: pan(0, -1),
    ArrowDown: pan(0, 1),
  };
  byId("zoom-in").addEventListener("click", keys["+"]);
  byId("zoom-out").addEventListener("click", keys["-"]);
  byId("zoom-fit").addEventListener("click", keys[0]);
  // vis-network's own wheel, whose speed is set to 0, takes a full step for each of a trackpad's many small events.
  stage.element.addEventListener(
    "wheel",
    ({ deltaY, deltaMode, ctrlKey: isPinch, offsetX: x, offsetY: y }) => {
      const turn = Math.max(-0.2, Math.min(0.2, -deltaY * (deltaMode ? 0.06 : isPinch ? 0.01 : 0.002)));
      stage.jump(stage.camera.zoomed(Math.exp(turn), whole().scale * LEAST_ZOOM, stage.camera.pointAt({ x, y })));
    },
    { passive: true },
  );
  stage.element.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
}
