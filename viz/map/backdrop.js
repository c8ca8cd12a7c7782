/** Paints all that is not live into one picture, which is only shifted and scaled while the view moves. */

/** @import { Kind } from "../data/payload.d.ts" */
/** @import { Dot, Line } from "../scene/scene.js" */
/** @import { Look } from "./look.js" */
import { KINDS } from "../data/schema.js";
import { Camera } from "./camera.js";
import { SHAPE_SIZE } from "./look.js";

/** The picture is this much larger than the view, so that a pan does not uncover its edge at once. */
const OVERSCAN = 1.7;
const MAX_PIXELS = 12e6;
const OUTLINED_FROM = 3.5;
const LEAST_ARROW = 2.5;

/** @type {Record<string, number[][]>} */
const CORNERS = {
  square: polygon(4, Math.PI / 4, Math.SQRT2),
  diamond: polygon(4, 0, 1),
  hexagon: polygon(6, 0, 1),
  triangle: polygon(3, -Math.PI / 2, 1.3),
  triangleDown: polygon(3, Math.PI / 2, 1.3),
  star: polygon(10, -Math.PI / 2, 1.4).map((corner, at) => corner.map((each) => each * (at % 2 ? 0.55 : 1))),
};

export class Backdrop {
  #canvas = document.createElement("canvas");
  #painted = new Camera({ x: 0, y: 0 }, 1, 0, 0);

  /**
   * @param {Look} look
   * @param {Set<Dot | Line>} live what vis-network draws
   */
  paint(look, live) {
    const view = look.camera;
    const [width, height] = [view.width, view.height].map((side) => side + 2 * Math.round((side * (OVERSCAN - 1)) / 2));
    const camera = new Camera(view, view.scale, width, height);
    const density = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
    this.#canvas.width = Math.max(1, width * density);
    this.#canvas.height = Math.max(1, height * density);
    this.#painted = camera;
    const context = this.#canvas.getContext("2d");
    if (context) paintScene(context, look, camera, density, live);
  }

  /** @param {Camera} camera */
  covers(camera) {
    const spare = Math.min(this.#painted.width - camera.width, this.#painted.height - camera.height) / 2;
    const shift = Math.max(Math.abs(camera.x - this.#painted.x), Math.abs(camera.y - this.#painted.y)) * camera.scale;
    return camera.scale === this.#painted.scale && shift <= spare;
  }

  /**
   * @param {CanvasRenderingContext2D} context in CSS pixels
   * @param {Camera} camera
   */
  show(context, camera) {
    const zoom = camera.scale / this.#painted.scale;
    const [width, height] = [this.#painted.width * zoom, this.#painted.height * zoom];
    const [left, top] = [camera.screenX(this.#painted) - width / 2, camera.screenY(this.#painted) - height / 2];
    context.drawImage(this.#canvas, Math.round(left), Math.round(top), width, height);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {Camera} camera
 * @param {number} density the canvas's pixels to one of the camera's
 * @param {Set<Dot | Line>} live what to leave out
 */
export function paintScene(context, look, camera, density, live) {
  context.scale(density, density);
  const lines = look.scene.lines.filter(
    (line) => !live.has(line) && (camera.sees(line.a, 0) || camera.sees(line.b, 0)),
  );
  // The discs veil the lines that only pass through them.
  const { under = [], over = [] } = Object.groupBy(lines, (line) =>
    look.crosses(line) && !look.spotlight?.lines.has(line) ? "under" : "over",
  );
  for (const line of under) paintLine(context, look, camera, line, 1 / density);
  paintRegions(context, look, camera);
  for (const line of over) paintLine(context, look, camera, line, 1 / density);
  const dots = look.scene.dots.filter((dot) => !live.has(dot) && camera.sees(dot, 30));
  for (const dot of dots.reverse()) paintDot(context, look, camera, dot);
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {Camera} camera
 */
function paintRegions(context, look, camera) {
  if (look.scene.network.districts) return;
  const tint = look.spotlight ? 0.04 : 0.09;
  for (const region of look.scene.regions) {
    const radius = region.radius * camera.scale;
    if (!camera.sees(region, radius)) continue;
    context.beginPath();
    context.arc(camera.screenX(region), camera.screenY(region), radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: look.paper, globalAlpha: 0.6 });
    context.fill();
    Object.assign(context, { fillStyle: region.colour || look.scene.palette.muted, globalAlpha: tint });
    context.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {Camera} camera
 * @param {Line} line
 * @param {number} hairline one pixel of the picture, at which width a line is drawn many times faster
 */
function paintLine(context, look, camera, line, hairline) {
  const { colour, opacity, width } = look.stroke(line);
  context.strokeStyle = colour;
  context.globalAlpha = width ? opacity : Math.min(1, opacity / hairline);
  context.lineWidth = width || hairline;
  context.beginPath();
  context.moveTo(camera.screenX(line.a), camera.screenY(line.a));
  context.lineTo(camera.screenX(line.b), camera.screenY(line.b));
  context.stroke();
  const length = line.arrows > 0 ? look.arrowLength(line) : 0;
  if (length < LEAST_ARROW) return;
  context.fillStyle = colour;
  paintHead(context, camera, line.a, line.b, look.radius(line.b), length);
  if (line.arrows > 1) paintHead(context, camera, line.b, line.a, look.radius(line.a), length);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Dot} from
 * @param {Dot} to
 * @param {number} radius of the dot that it points at
 * @param {number} length
 */
function paintHead(context, camera, from, to, radius, length) {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const [x, y] = [camera.screenX(to) + radius * Math.cos(angle), camera.screenY(to) + radius * Math.sin(angle)];
  context.beginPath();
  context.moveTo(x, y);
  for (const side of [angle - 0.35, angle + 0.35])
    context.lineTo(x + length * Math.cos(side), y + length * Math.sin(side));
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {Camera} camera
 * @param {Dot} dot
 */
function paintDot(context, look, camera, dot) {
  const radius = look.radius(dot);
  context.fillStyle = look.colour(dot);
  context.globalAlpha = look.opacity(dot);
  fillShape(context, dot.entity.kind, camera.screenX(dot), camera.screenY(dot), radius);
  if (radius < OUTLINED_FROM) return;
  const { colour, width } = look.outline(dot);
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  context.closePath();
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Kind} kind
 * @param {number} x
 * @param {number} y
 * @param {number} radius of a circle that looks as large
 */
export function fillShape(context, kind, x, y, radius) {
  const { shape } = KINDS[kind];
  const [corners, size] = [CORNERS[shape], radius * SHAPE_SIZE[shape]];
  context.beginPath();
  if (corners) for (const [across, down] of corners) context.lineTo(x + across * size, y + down * size);
  else context.arc(x, y, size, 0, 2 * Math.PI);
  context.fill();
}

/**
 * @param {number} sides
 * @param {number} turn
 * @param {number} radius
 */
function polygon(sides, turn, radius) {
  const angles = Array.from({ length: sides }, (_, side) => turn + (2 * Math.PI * side) / sides);
  return angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
}
