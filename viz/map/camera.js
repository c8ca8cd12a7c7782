/** Where the map is looked at from. */

import { extent } from "../core/lists.js";

const MAX_FITTED_SCALE = 2;
const MAX_SCALE = 10;

/** A fixed view of the map: the point in the middle, the magnification, and the size in CSS pixels. */
export class Camera {
  /**
   * @param {Point} centre
   * @param {number} scale
   * @param {number} width
   * @param {number} height
   */
  constructor({ x, y }, scale, width, height) {
    this.x = x;
    this.y = y;
    this.scale = scale;
    this.width = width;
    this.height = height;
  }

  /** @param {Point} point */
  screenX(point) {
    return (point.x - this.x) * this.scale + this.width / 2;
  }

  /** @param {Point} point */
  screenY(point) {
    return (point.y - this.y) * this.scale + this.height / 2;
  }

  /** @param {Point} pixel on the screen */
  pointAt(pixel) {
    return {
      x: this.x + (pixel.x - this.width / 2) / this.scale,
      y: this.y + (pixel.y - this.height / 2) / this.scale,
    };
  }

  /**
   * @param {Point} point
   * @param {number} margin in pixels beyond the edges
   */
  sees(point, margin) {
    return (
      Math.abs(point.x - this.x) * this.scale <= this.width / 2 + margin &&
      Math.abs(point.y - this.y) * this.scale <= this.height / 2 + margin
    );
  }

  /** @param {Camera} other */
  equals(other) {
    const shift = Math.hypot(this.x - other.x, this.y - other.y) * this.scale;
    const isSameSize = this.width === other.width && this.height === other.height;
    return isSameSize && shift < 0.5 && Math.abs(this.scale / other.scale - 1) < 1e-4;
  }

  /** The area in view, as its middle, width and height on the map, so that any screen can show all of it. */
  toString() {
    const sides = [this.width, this.height].map((side) => Number((side / this.scale).toPrecision(5)));
    return [Math.round(this.x), Math.round(this.y), ...sides].join();
  }

  /**
   * @param {Point} centre
   * @param {number} scale
   */
  moved(centre, scale) {
    return new Camera(centre, scale, this.width, this.height);
  }

  /**
   * @param {number} factor
   * @param {number} least the scale below which it goes no further
   * @param {Point} [pivot] the point of the map that keeps its place on the screen
   */
  zoomed(factor, least, pivot = this) {
    const scale = Math.max(Math.min(least, this.scale), Math.min(MAX_SCALE, this.scale * factor));
    const share = this.scale / scale;
    return this.moved({ x: pivot.x + (this.x - pivot.x) * share, y: pivot.y + (this.y - pivot.y) * share }, scale);
  }

  /** @param {string} text as `toString` gives it, or a middle and a scale */
  restored(text) {
    const [x, y, across, down] = text.split(",").map(Number);
    const scale = down === undefined ? across : Math.min(this.width / across, this.height / down, MAX_SCALE);
    return [x, y, scale].every(Number.isFinite) && scale > 1e-4 && scale <= MAX_SCALE
      ? this.moved({ x, y }, scale)
      : null;
  }

  /**
   * The view that holds all the points, with room for their names.
   * @param {Point[]} points
   */
  fitted(points) {
    if (points.length === 0) return this.moved({ x: 0, y: 0 }, 1);
    const [left, right] = extent(points.map((point) => point.x));
    const [top, bottom] = extent(points.map((point) => point.y));
    // A crowd has no names at its rim, and is round enough to clear the controls in the corners.
    const isCrowd = points.length > 1000;
    const across = (this.width * (isCrowd ? 0.97 : 0.86)) / (right - left + 60);
    const down = Math.max(this.height - (isCrowd ? 70 : 130), this.height / 2) / (bottom - top + 60);
    const scale = Math.max(1e-3, Math.min(across, down, MAX_FITTED_SCALE));
    return this.moved({ x: (left + right) / 2, y: (top + bottom) / 2 - (isCrowd ? 0 : 16 / scale) }, scale);
  }

  /**
   * A view part of the way to another, such that the zoom looks steady.
   * @param {Camera} goal
   * @param {number} share from 0 to 1
   */
  towards(goal, share) {
    const scale = this.scale * (goal.scale / this.scale) ** share;
    const zooms = Math.abs(goal.scale / this.scale - 1) > 0.01;
    const way = zooms ? (1 / scale - 1 / this.scale) / (1 / goal.scale - 1 / this.scale) : share;
    return this.moved({ x: this.x + (goal.x - this.x) * way, y: this.y + (goal.y - this.y) * way }, scale);
  }
}
