/** Draws the scene through vis-network: the painted backdrop below its live nodes, and the names above them. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Label } from "./lettering.js" */
import { byId, embedded, h } from "../core/dom.js";
import { axisBoxes, paintAxis } from "./axis.js";
import { Backdrop, paintScene } from "./backdrop.js";
import { Camera } from "./camera.js";
import { placeLabels } from "./labels.js";
import { drawLabels } from "./lettering.js";
import { LiveLayer } from "./live.js";
import { Look } from "./look.js";

const SETTLE_MS = 140;
const FLIGHT_MS = 420;

export class Stage {
  element = byId("map");
  /** @type {Label[]} */
  labels = [];
  /** Called when the view has come to rest. */
  onSettled = () => {};
  #backdrop = new Backdrop();
  #ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  #explorer;
  #live;
  #lastFrame;
  #settling = 0;
  #flight = 0;
  #dragsNodes = false;
  #isHeld = false;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    const start = embedded("pyvis");
    this.#explorer = explorer;
    this.#live = new LiveLayer(start, explorer.payload.live);
    this.network = new vis.Network(this.element, { nodes: this.#live.nodes, edges: this.#live.edges }, start.options);
    // The map's own element takes the focus, since it has a name for screen readers.
    this.element.firstElementChild?.removeAttribute("tabindex");
    this.#lastFrame = this.camera;
    this.look = this.#currentLook();
    this.network.on("beforeDrawing", (context) => this.#drawBelow(context));
    this.network.on("afterDrawing", (context) => {
      inPixels(context, this.camera, () => drawLabels(context, this.labels, this.camera, this.look.paper));
    });
    this.network.on("dragging", ({ nodes }) => {
      this.#isHeld = true;
      this.#follow(nodes);
    });
    this.network.on("dragEnd", () => {
      this.#isHeld = false;
      this.#settleSoon();
    });
  }

  get camera() {
    const { clientWidth, clientHeight } = this.element;
    return new Camera(this.network.getViewPosition(), this.network.getScale(), clientWidth, clientHeight);
  }

  /** @param {Camera} camera */
  jump(camera) {
    cancelAnimationFrame(this.#flight);
    this.network.moveTo({ position: { x: camera.x, y: camera.y }, scale: camera.scale, animation: false });
  }

  /** @param {Camera} goal */
  fly(goal) {
    const [origin, start] = [this.camera, performance.now()];
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : FLIGHT_MS;
    const step = () => {
      const time = Math.min(1, (performance.now() - start + 16) / duration);
      this.jump(origin.towards(goal, time * time * (3 - 2 * time)));
      if (time < 1) this.#flight = requestAnimationFrame(step);
    };
    step();
  }

  /** Redoes the names, the live layer and the backdrop for the present scene and view. */
  refresh() {
    clearTimeout(this.#settling);
    this.#lastFrame = this.camera;
    this.#relabel();
    const named = this.labels.flatMap(({ anchor }) => ("entity" in anchor ? [anchor] : []));
    this.#backdrop.paint(this.look, this.#live.update(this.look, named));
    // On a large map a drag must pan, wherever it starts.
    const dragNodes = this.#live.holdsAll(this.look.scene);
    if (dragNodes !== this.#dragsNodes) this.network.setOptions({ interaction: { dragNodes } });
    this.#dragsNodes = dragNodes;
    this.network.redraw();
  }

  /** @returns {(context: CanvasRenderingContext2D, density: number) => void} what paints the present view afresh */
  snapshot() {
    this.#relabel();
    const { look, labels } = this;
    return (context, density) => {
      paintScene(context, look, look.camera, density, new Set());
      paintAxis(context, look, look.camera);
      drawLabels(context, labels, look.camera, look.paper);
    };
  }

  #currentLook() {
    return new Look(this.#explorer.scene, this.#explorer.spotlight, this.camera, getComputedStyle(this.element));
  }

  #relabel() {
    const frame = this.element.getBoundingClientRect();
    const covered = [...document.querySelectorAll(".floating")].map((control) => {
      const { left, top, width, height } = control.getBoundingClientRect();
      return { left: left - frame.left, top: top - frame.top, width, height };
    });
    this.look = this.#currentLook();
    this.labels = placeLabels(this.#ruler, this.look, [...covered, ...axisBoxes(this.look)]);
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawBelow(context) {
    const { camera } = this;
    if (!camera.equals(this.#lastFrame)) {
      // Names keep their size, so zooming out would slide them over each other.
      if (camera.scale < this.look.camera.scale || camera.scale > 1.3 * this.look.camera.scale) this.#relabel();
      this.#lastFrame = camera;
      this.#settleSoon();
    }
    inPixels(context, camera, () => {
      this.#backdrop.show(context, camera);
      paintAxis(context, this.look, camera);
    });
  }

  #settleSoon() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      // Repainting in the middle of a drag would make it stutter.
      if (this.#isHeld && this.#backdrop.covers(this.camera)) return;
      this.refresh();
      this.onSettled();
    }, SETTLE_MS);
  }

  /** @param {string[]} dragged the ids of the nodes in the user's hand */
  #follow(dragged) {
    const { library, scene } = this.#explorer;
    if (!this.#live.holdsAll(scene)) return;
    for (const entity of library.find(dragged)) {
      Object.assign(scene.dotOf.get(entity) ?? {}, this.network.getPosition(entity.id));
    }
  }
}

/**
 * Draws in CSS pixels, in place of the map's own units.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {() => void} draw
 */
function inPixels(context, camera, draw) {
  const density = context.canvas.width / camera.width;
  context.save();
  context.setTransform(density, 0, 0, density, 0, 0);
  draw();
  context.restore();
}
