/** How dots and lines look. The live layer and the painted one both follow it, so that they match. */

/** @import { Dot, Line, Scene } from "../scene/scene.js" */
/** @import { Spotlight } from "../scene/spotlight.js" */
/** @import { Camera } from "./camera.js" */
import { grey, mix } from "../scene/colours.js";

/** @type {Record<string, number>} Evens out the areas of the shapes. */
export const SHAPE_SIZE = {
  dot: 1,
  square: 0.8,
  diamond: 1.15,
  hexagon: 1.05,
  triangle: 1.1,
  triangleDown: 1.1,
  star: 0.9,
};

const FADED = 0.16;
/** How near to their full colour many lines on top of each other may come. */
const SATURATION = { inner: 0.62, crossing: 0.42 };

export class Look {
  /** @type {Map<string, string>} */
  #paled = new Map();
  #crossingColour;

  /**
   * @param {Scene} scene
   * @param {Spotlight | null} spotlight
   * @param {Camera} camera
   * @param {CSSStyleDeclaration} style of the map's element
   */
  constructor(scene, spotlight, camera, style) {
    this.scene = scene;
    this.spotlight = spotlight;
    /** Ringed, and named before all others. */
    this.leads = spotlight?.leads ?? scene.centres;
    /** The step of each dot on the main path, which gives way to a spotlight. */
    this.steps = new Map(
      (spotlight ? [] : scene.network.mainPath).flatMap((entity, step) => {
        const dot = scene.dotOf.get(entity);
        return dot ? [/** @type {const} */ ([dot, step])] : [];
      }),
    );
    this.camera = camera;
    this.ink = style.getPropertyValue("--ink");
    this.paper = style.getPropertyValue("--paper");
    // Over thousands of faint lines, a canvas's rounding turns the least tint into a wash of pink.
    this.#crossingColour = grey(mix(this.paper, scene.palette.muted, SATURATION.crossing));
    this.fontFamily = style.fontFamily;
    const places = scene.regions.length > 0 ? scene.network.drawn : scene.dots.length;
    this.leastRadius = Math.min(2, Math.sqrt((camera.width * camera.height) / places) / 11);
    this.leastWidth = camera.scale > 0.7 && scene.lines.length < 300 ? 1.5 : 1;
    const density = Math.min(1, (6 * scene.dots.length) / scene.lines.length);
    this.innerOpacity = Math.min(0.55, 0.2 + camera.scale) * density ** 0.7;
    // Widths are measured against the usual edge, which stands for one paper between people and many between topics.
    this.usualShared = Math.max(1, scene.lines.reduce((sum, line) => sum + line.shared, 0) / scene.lines.length || 1);
    const crossing = scene.regions.length > 0 ? scene.lines.filter((line) => this.crosses(line)).length : 0;
    this.crossingOpacity = Math.min(0.6, Math.max(0.02, 5 / Math.sqrt(crossing + 1)));
  }

  /** @param {Dot} dot */
  isBright(dot) {
    return this.spotlight?.dots.has(dot) ?? true;
  }

  /** @param {Dot} dot */
  opacity(dot) {
    return this.isBright(dot) ? 1 : FADED;
  }

  /**
   * Grey would not stand out among faded colours, so it turns to ink in the spotlight.
   * @param {Dot} dot
   */
  colour(dot) {
    const isLost = dot.key.colour === this.scene.palette.muted && this.spotlight?.dots.has(dot);
    return isLost && this.scene.regions.length > 0 ? this.ink : dot.key.colour;
  }

  /**
   * In pixels. It follows the zoom, but never so far that the dot vanishes or fills the view.
   * @param {Dot} dot
   */
  radius(dot) {
    const { weight } = dot;
    const least = this.leastRadius + Math.min(7, this.camera.width / 130) * weight ** 2;
    const radius = Math.min(Math.max((4.5 + 27 * weight) * this.camera.scale, least), 5 + 18 * weight);
    if (!this.spotlight?.dots.has(dot)) return radius;
    return Math.max(radius, this.spotlight.leads.includes(dot) ? 6 : 2.2);
  }

  /** @param {Dot} dot */
  outline(dot) {
    const isRinged = this.leads.includes(dot) || this.steps.has(dot);
    return isRinged ? { colour: this.ink, width: 2.5 } : { colour: this.paper, width: 1 };
  }

  /**
   * In pixels. A head shrinks with its line, so that an overview is not all heads.
   * @param {Line} line
   */
  arrowLength({ a, b }) {
    const length = Math.hypot(a.x - b.x, a.y - b.y) * this.camera.scale;
    return Math.min(length / 3, 4 + 16 * this.camera.scale, 13);
  }

  /** @param {Line} line */
  crosses({ a, b }) {
    return this.scene.regions.length > 0 && a.vertex.group !== b.vertex.group;
  }

  /**
   * @param {Line} line
   * @returns {{ colour: string, opacity: number, width: number }} with the width in pixels, or 0 for the thinnest
   */
  stroke(line) {
    const { a, b, shared } = line;
    const heft = this.leastWidth + Math.max(0, Math.min(3, Math.log2(shared / this.usualShared) * 0.7));
    if (this.spotlight?.lines.has(line)) {
      const isChain = this.spotlight.leads.length > 1;
      if (isChain) return { colour: this.ink, opacity: 0.85, width: 2.5 };
      const far = this.spotlight.leads[0] === a ? b : a;
      return {
        colour: this.colour(far),
        opacity: Math.min(0.8, 7 / Math.sqrt(this.spotlight.lines.size)),
        width: heft,
      };
    }
    const apart = (this.steps.get(a) ?? Number.NaN) - (this.steps.get(b) ?? Number.NaN);
    if (Math.abs(apart) === 1) return { colour: this.ink, opacity: 0.85, width: 2.5 };
    const fade = this.isBright(a) && this.isBright(b) ? 1 : 1.5 * FADED;
    // The spokes of a hub would merge into a blot.
    const spoke = Math.min(1, Math.sqrt(24 / Math.max(a.lines.length, b.lines.length)));
    const crosses = this.crosses(line);
    const isThin = this.scene.lines.length > 2000 && (this.camera.scale < 0.3 || crosses);
    const opacity = fade * (crosses ? this.crossingOpacity : this.innerOpacity * spoke);
    const colour = a.key === b.key && !crosses ? a.key.colour : this.scene.palette.muted;
    const width = isThin ? 0 : heft;
    if (this.scene.lines.length < 1000) return { colour, opacity, width };
    const saturation = crosses ? SATURATION.crossing : SATURATION.inner;
    const pale = crosses ? this.#crossingColour : this.#pale(colour);
    return { colour: pale, opacity: Math.min(1, opacity / saturation), width };
  }

  /** @param {string} colour of a line within a community */
  #pale(colour) {
    const paled = this.#paled.get(colour) ?? mix(this.paper, colour, SATURATION.inner);
    this.#paled.set(colour, paled);
    return paled;
  }
}
