/** Lays out a small part of a map afresh, with the same forces as kg/networks/layout. */

/** @import { Dot, Line } from "./scene.js" */

/** The cost grows with the square of the dots, so larger parts keep their places on the whole map. */
export const MAX_RELAXED = 1500;

const STEPS = 140;
const EXACT_STEPS = 16;
const REPELLERS = 300;
const SPRING = 5;
const SPACING = 62;
const ASPECT = 1.3;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Moves the dots. The same dots and lines always end in the same places.
 * @param {Dot[]} dots
 * @param {Line[]} lines
 */
export function relax(dots, lines) {
  const bodies = startingBodies(dots);
  const bodyOf = new Map(bodies.map((body) => [body.dot, body]));
  const springs = lines.flatMap(({ a, b }) => {
    const [from, to] = [bodyOf.get(a), bodyOf.get(b)];
    return from && to ? [{ from, to, pull: SPRING / Math.sqrt(a.lines.length * b.lines.length) }] : [];
  });
  for (const { from, to, pull } of springs) {
    from.stiffness += pull;
    to.stiffness += pull;
  }
  for (let step = 0; step < STEPS; step++) {
    repel(bodies, step < STEPS - EXACT_STEPS ? Math.ceil(dots.length / REPELLERS) : 1, step);
    for (const { from, to, pull } of springs) push(from, to, -pull);
    const reach = 0.3 * 0.02 ** (step / STEPS);
    for (const body of bodies) {
      const share = Math.min(0.7 / body.stiffness, reach / Math.hypot(body.forceX, body.forceY));
      body.x += body.forceX * share;
      body.y += body.forceY * share;
    }
  }
  const radius = SPACING * Math.sqrt(dots.length) * 1.3;
  for (const { dot, x, y } of bodies) Object.assign(dot, { x: x * radius * ASPECT, y: y * radius });
}

/** @typedef {{ dot: Dot, x: number, y: number, forceX: number, forceY: number, stiffness: number }} Body */

/**
 * Starts each community at its own bearing, so that its members need not cross the others to meet.
 * @param {Dot[]} dots
 * @returns {Body[]}
 */
function startingBodies(dots) {
  const ordered = dots.toSorted((a, b) => a.vertex.group - b.vertex.group || a.vertex.place - b.vertex.place);
  return ordered.map((dot, at) => {
    const bearing = (2 * Math.PI * at) / dots.length;
    const distance = 0.6 + 0.3 * Math.sin(at * GOLDEN_ANGLE);
    return {
      dot,
      x: distance * Math.cos(bearing),
      y: distance * Math.sin(bearing),
      forceX: 0,
      forceY: 0,
      stiffness: 1,
    };
  });
}

/**
 * Resets each force to gravity, and adds the repulsion of all others, which stiffens at close range.
 * @param {Body[]} bodies
 * @param {number} stride one pair in so many stands for the rest
 * @param {number} step which decides the pairs
 */
function repel(bodies, stride, step) {
  const count = bodies.length;
  for (const body of bodies) {
    body.forceX = -body.x;
    body.forceY = -body.y;
  }
  for (let i = 0; i < count; i++) {
    for (let j = (i + step) % stride; j < i; j += stride) {
      const crowding = 1 / (count * ((bodies[i].x - bodies[j].x) ** 2 + (bodies[i].y - bodies[j].y) ** 2) + 0.01);
      push(bodies[i], bodies[j], stride * crowding * (1 + 0.5 * crowding));
    }
  }
}

/**
 * @param {Body} a
 * @param {Body} b
 * @param {number} strength for each unit of distance; a negative one pulls
 */
function push(a, b, strength) {
  const x = (a.x - b.x) * strength;
  const y = (a.y - b.y) * strength;
  a.forceX += x;
  a.forceY += y;
  b.forceX -= x;
  b.forceY -= y;
}
