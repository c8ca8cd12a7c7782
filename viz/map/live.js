/** Keeps vis-network's data down to what is legible: all of a small map, or what is named or picked out. */

/** @import { Payload } from "../data/payload.d.ts" */
/** @import { Dot, Line } from "../scene/scene.js" */
/** @import { Look } from "./look.js" */
import { KINDS } from "../data/schema.js";
import { SHAPE_SIZE } from "./look.js";

export class LiveLayer {
  /** @type {Map<string, string>} What each item was last set to; vis-network is slow to update one. */
  #written = new Map();
  #limits;

  /**
   * @param {{ nodes: vis.Item[], edges: vis.Item[] }} start what pyvis wrote into the page
   * @param {Payload["live"]} limits
   */
  constructor(start, limits) {
    this.nodes = new vis.DataSet(start.nodes);
    this.edges = new vis.DataSet(start.edges);
    this.#limits = limits;
  }

  /** @param {Look["scene"]} scene */
  holdsAll(scene) {
    return scene.dots.length <= this.#limits.nodes && scene.lines.length <= this.#limits.edges;
  }

  /**
   * @param {Look} look
   * @param {Dot[]} named
   * @returns {Set<Dot | Line>} all that is now live
   */
  update(look, named) {
    const { scene, spotlight } = look;
    const bold = spotlight && spotlight.lines.size < this.#limits.nodes ? [...spotlight.lines] : [];
    const lines = this.holdsAll(scene) ? scene.lines : bold;
    const wanted = [...named, ...look.leads, ...lines.flatMap(({ a, b }) => [a, b])];
    const dots = this.holdsAll(scene) ? scene.dots : [...new Set(wanted)];
    this.#write(
      this.nodes,
      dots.map((dot) => visNode(dot, look)),
    );
    this.#write(
      this.edges,
      lines.map((line) => visEdge(line, look)),
    );
    return new Set([...dots, ...lines]);
  }

  /**
   * @param {vis.DataSet} set
   * @param {vis.Item[]} items
   */
  #write(set, items) {
    const kept = new Set(items.map((item) => item.id));
    const gone = set.getIds().filter((id) => !kept.has(id));
    const changed = items.filter((item) => this.#written.get(item.id) !== JSON.stringify(item));
    for (const id of gone) this.#written.delete(id);
    for (const item of changed) this.#written.set(item.id, JSON.stringify(item));
    set.remove(gone);
    set.update(changed);
  }
}

/**
 * @param {Dot} dot
 * @param {Look} look
 */
function visNode(dot, look) {
  const { entity, x, y } = dot;
  const outline = look.outline(dot);
  return {
    id: entity.id,
    label: entity.name,
    x,
    y,
    shape: KINDS[entity.kind].shape,
    size: (look.radius(dot) * SHAPE_SIZE[KINDS[entity.kind].shape]) / look.camera.scale,
    color: { background: look.colour(dot), border: outline.colour },
    borderWidth: outline.width,
    opacity: look.opacity(dot),
  };
}

/**
 * @param {Line} line
 * @param {Look} look
 */
function visEdge(line, look) {
  const [from, to] = [line.a.entity.id, line.b.entity.id];
  const { colour, opacity, width } = look.stroke(line);
  const { scale } = look.camera;
  // vis-network makes a head 15 units long for each of `scaleFactor`, and three more for each of the line's width.
  const scaleFactor = Math.max(0.01, (look.arrowLength(line) - 3 * width) / 15 / scale);
  const arrows = { to: { enabled: line.arrows > 0, scaleFactor }, from: { enabled: line.arrows > 1, scaleFactor } };
  return { id: `${from} ${to}`, from, to, arrows, width: width / scale, color: { color: colour, opacity } };
}
