/** The time axis of a map that is laid out by year. */

/** @import { Camera } from "./camera.js" */
/** @import { Look } from "./look.js" */

/** From the foot of the map to the years' baseline, clear of the line that says what is shown. */
const FOOT = 44;
/** On a narrower map that line takes two rows. */
const NARROW = 640;
const GAP = 8;

/**
 * The strip that the years' names take, which no other name may cover.
 * @param {Look} look
 */
export function axisBoxes({ scene, camera }) {
  return scene.network.axis.length > 0
    ? [{ left: 0, top: camera.height - FOOT - 12, width: camera.width, height: 16 }]
    : [];
}

/**
 * Shades every other year's band, and names as many years as fit. The names stay at the foot as the view moves.
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Look} look
 * @param {Camera} camera
 */
export function paintAxis(context, look, camera) {
  context.save();
  Object.assign(context, { fillStyle: look.ink, font: `600 12px ${look.fontFamily}`, textAlign: "center" });
  let taken = -Infinity;
  look.scene.network.axis.forEach(([year, start, end], at) => {
    const left = Math.max(0, camera.screenX({ x: start, y: 0 }));
    const right = Math.min(camera.width, camera.screenX({ x: end, y: 0 }));
    if (right <= left) return;
    context.globalAlpha = at % 2 ? 0.02 : 0.055;
    context.fillRect(left, 0, right - left, camera.height);
    const text = year ? String(year) : "No year";
    const [middle, half] = [(left + right) / 2, context.measureText(text).width / 2];
    if (middle - half < Math.max(0, taken + GAP) || middle + half > camera.width) return;
    taken = middle + half;
    context.globalAlpha = 0.75;
    context.fillText(text, middle, camera.height - FOOT - (camera.width < NARROW ? 14 : 0));
  });
  context.restore();
}
