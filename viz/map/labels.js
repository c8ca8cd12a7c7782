/** Chooses the names that fit at the present zoom, most central first, so that none overlaps another. */

/** @import { Dot, Region } from "../scene/scene.js" */
/** @import { Box, Label, Row } from "./lettering.js" */
/** @import { Look } from "./look.js" */
import { halved, shortened } from "../core/text.js";
import { mix } from "../scene/colours.js";
import { neighbours } from "../scene/scene.js";
import { captionBoxes } from "./captions.js";
import { onScreen, overlap } from "./lettering.js";

/** @typedef {{ box: Box, rows: Row[] }} Placing One way to write a label, and one place for it. */

const NAMES_BEFORE_CAPTIONS = 8;
const PIXELS_PER_CAPTION = 55000;
const PIXELS_PER_DOT = 600;
const PIXELS_PER_CROWDED_NAME = 10000;
const PROMINENT = 0.3;
const MAX_NAMES = 200;
const FEW_PAPERS = 150;
/** In pixels: the radius from which a part of a region is named. */
const NAMED_DISTRICT = 7;
/** In characters. A longer name takes two rows. */
const ROW_LENGTH = 24;
const CAPTION_LENGTH = 32;
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
const CORNERS = [
  [0.9, -1],
  [0.9, 1],
  [-0.9, -1],
  [-0.9, 1],
];

/**
 * @param {CanvasRenderingContext2D} context to measure text with
 * @param {Look} look
 * @param {Box[]} covered the parts of the map that controls hide
 * @returns {Label[]}
 */
export function placeLabels(context, look, covered) {
  const { scene, spotlight, camera } = look;
  const sheet = new Sheet(context, look, covered);
  const seen = scene.dots.filter((dot) => camera.sees(dot, 0));
  const { bright = [], faded = [] } = Object.groupBy(seen, (dot) => (look.isBright(dot) ? "bright" : "faded"));
  const leads = look.leads.filter((dot) => camera.sees(dot, 0));
  const area = camera.width * camera.height;
  // In a crowd only the central are named, and at a distance, or names would hide the map that they explain.
  const crowd = Math.min(1, (bright.length * PIXELS_PER_DOT) / area);
  const tries = (area / PIXELS_PER_CROWDED_NAME) * (1 + 7 * (1 - crowd) ** 2);
  const queue = [...new Set([...leads, ...seen.filter((dot) => look.steps.has(dot)), ...bright.slice(0, tries)])];
  const opened = scene.regions.find((region) => region.group === spotlight?.group);
  if (opened) sheet.caption(opened);
  const first = spotlight ? queue.length : camera.width < 600 ? NAMES_BEFORE_CAPTIONS / 2 : NAMES_BEFORE_CAPTIONS;
  const gap = 3 + 8 * crowd ** 2;

  if (scene.network.districts && !spotlight && scene.centres.length === 0) {
    sheet.subjects(scene.network.districts);
    // Titles are long, and would hide the subjects.
    if (seen.length > FEW_PAPERS && sheet.labels.length > 0) return sheet.labels;
  }

  for (const dot of queue.slice(0, crowd < 0.5 ? MAX_NAMES : 16)) sheet.keepClear(dot);
  queue.slice(0, first).forEach((dot, turn) => {
    const isForemost = turn < Math.max(leads.length, NAMES_BEFORE_CAPTIONS);
    sheet.name(dot, isForemost ? 1 : gap, leads.includes(dot), isForemost);
  });
  const most = sheet.labels.length + Math.max(3, area / PIXELS_PER_CAPTION);
  for (const region of scene.regions) if (sheet.labels.length < most && region !== opened) sheet.caption(region);
  for (const dot of queue.slice(first)) {
    const isOutlier = dot.weight < PROMINENT && scene.network.groups[dot.vertex.group]?.colour < 0;
    if (!isOutlier || crowd < 0.4) sheet.name(dot, gap, false, false);
  }
  if (seen.length * PIXELS_PER_DOT < area / 3) for (const dot of faded) sheet.name(dot, 14, false, false);
  return sheet.labels;
}

/** The labels placed so far, and the room that is taken. */
class Sheet {
  /** @type {Label[]} */
  labels = [];
  /** The places of labels and controls. */
  #taken;
  /** @type {(Box & { dot: Dot })[]} The dots that labels should leave in view. */
  #clear = [];
  /** @type {Set<Dot>} Those that lie under a label all the same. */
  #hidden = new Set();

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Look} look
   * @param {Box[]} covered
   */
  constructor(context, look, covered) {
    this.context = context;
    this.look = look;
    this.#taken = [...covered];
  }

  /** @param {Dot} dot */
  keepClear(dot) {
    const radius = this.look.radius(dot) * 0.8;
    const box = { left: -radius, top: -radius, width: 2 * radius, height: 2 * radius };
    this.#clear.push({ ...onScreen(box, dot, this.look.camera), dot });
  }

  /**
   * @param {Dot} dot
   * @param {number} gap the distance to keep from other labels
   * @param {boolean} isLead
   * @param {boolean} isForemost whether it is wanted so much that it may lie over any lesser dot
   */
  name(dot, gap, isLead, isForemost) {
    if (this.labels.length >= MAX_NAMES || (this.#hidden.has(dot) && !isForemost)) return;
    const prominence = dot.weight > PROMINENT ? dot.weight / this.look.scene.dots[0].weight : 0;
    const size = isLead ? 14 : 11 + Math.round(2.5 * prominence ** 2);
    const weight = isLead || prominence > 0.7 ? 620 : 450;
    const text = this.look.scene.network.nameOf(dot.entity);
    const halves = halved(text, isLead ? CAPTION_LENGTH : ROW_LENGTH);
    const wordings = text.length > ROW_LENGTH ? [halves] : isForemost && text.length > 14 ? [[text], halves] : [[text]];
    const away = this.look.radius(dot) + (isLead ? 4 : 1.5);
    const bearings = [...sides(dot), ...(isLead ? CORNERS : [])];
    const placings = wordings.flatMap((wording) => {
      const rows = wording.map((each) => this.#row(each, weight, size));
      const { width, height } = extentOf(rows);
      return bearings.map(([across, down]) => {
        const [left, top] = [across * (away + 2 + width / 2) - width / 2, down * (away + height / 2) - height / 2];
        return { box: { left, top, width, height }, rows };
      });
    });
    const share = isForemost ? 1 : prominence > 0 ? 0.7 : 0;
    const colour = this.#toned(this.look.ink, this.look.isBright(dot));
    this.#claim(dot, placings, colour, gap, isLead ? Infinity : share * dot.weight);
  }

  /**
   * Writes a community's whole title or, where that finds no room, its leading trait.
   * @param {Region} region
   */
  caption(region) {
    const { camera, ink, scene, spotlight } = this.look;
    const radius = region.radius * camera.scale;
    if (radius < 10 || region.size < 3 || !camera.sees(region, radius)) return;
    const size = radius > 70 ? 13.5 : 12;
    const [lead, rest] = region.parts;
    const [whole, halves] = [[lead], halved(lead, ROW_LENGTH)].map((wording) =>
      wording.map((text) => this.#row(text, 700, size)),
    );
    const title = lead.length > ROW_LENGTH ? halves : whole;
    const full = rest ? [...title, this.#row(shortened(rest, CAPTION_LENGTH), 500, size - 1.5)] : title;
    const tint = region.colour ? mix(region.colour, ink, 0.35) : mix(scene.palette.muted, ink, 0.55);
    const colour = this.#toned(tint, !spotlight || spotlight.group === region.group);
    for (const rows of new Set([full, title, halves])) {
      const { width, height } = extentOf(rows);
      const placings = captionBoxes(region, scene.regions, camera.scale, width, height).map((box) => ({ box, rows }));
      if (this.#claim(region, placings, colour, 3, 0)) return;
    }
  }

  /**
   * Writes each region's name across its middle, and those of its parts once they are large enough on the screen.
   * @param {NonNullable<import("../data/network.js").Network["districts"]>} districts
   */
  subjects(districts) {
    const { camera, ink, scene } = this.look;
    /** @type {(region: Region, text: string, weight: number, size: number) => void} */
    const write = (region, text, weight, size) => {
      const rows = halved(text, ROW_LENGTH).map((each) => this.#row(each, weight, size));
      const { width, height } = extentOf(rows);
      const placings = [0, -1, 1].map((down) => ({
        box: { left: -width / 2, top: (down - 0.5) * height, width, height },
        rows,
      }));
      this.#claim(region, placings, region.colour ? mix(region.colour, ink, 0.65) : ink, 3, Infinity);
    };
    for (const region of scene.regions) {
      const [, , x = region.x, y = region.y] = districts.find((each) => each[1] === region.group) ?? [];
      write({ ...region, x, y }, region.parts[0], 700, 14);
    }
    for (const [name, group, x, y, radius] of scene.isPart ? [] : districts) {
      const region = scene.regions.find((each) => each.group === group);
      if (!region || name === region.parts[0] || radius * camera.scale < NAMED_DISTRICT) continue;
      write({ ...region, x, y }, name, 520, 12.5);
    }
  }

  /**
   * @param {string} colour
   * @param {boolean} isBright
   */
  #toned(colour, isBright) {
    return isBright ? colour : mix(colour, this.look.paper, 0.5);
  }

  /**
   * @param {string} text
   * @param {number} weight
   * @param {number} size
   * @returns {Row}
   */
  #row(text, weight, size) {
    const font = `${weight} ${size}px ${this.look.fontFamily}`;
    this.context.font = font;
    return { text, font, size, width: this.context.measureText(text).width };
  }

  /**
   * Puts a label in the free place that hides least, and of equals the first. Says whether there was any.
   * @param {Dot | Region} anchor
   * @param {Placing[]} placings
   * @param {string} colour
   * @param {number} gap
   * @param {number} covers the weight below which a dot may be hidden
   */
  #claim(anchor, placings, colour, gap, covers) {
    const { camera } = this.look;
    const choices = placings.flatMap(({ box, rows }) => {
      const spot = onScreen(box, anchor, camera);
      const { left, top, width, height } = spot;
      const room = Math.min(left, top, camera.width - left - width, camera.height - top - height);
      if (room < 2 || this.#taken.some((other) => overlap(spot, other, gap))) return [];
      const near = this.#clear.filter((other) => other.dot !== anchor && overlap(spot, other, 1));
      const hides = near.filter((other) => overlap(spot, other, -2)).map((other) => other.dot);
      // A name that so much as touches a large dot is taken for that dot's.
      const cost = totalWeight(hides) + totalWeight(near.map((other) => other.dot)) / 2;
      return (covers ? hides.every((dot) => dot.weight < covers) : near.length === 0)
        ? [{ box, rows, spot, hides, cost }]
        : [];
    });
    const [best] = choices.sort((a, b) => a.cost - b.cost);
    if (!best) return false;
    this.#taken.push(best.spot);
    for (const dot of best.hides) this.#hidden.add(dot);
    this.labels.push({ anchor, box: best.box, rows: best.rows, colour });
    return true;
  }
}

/** @param {Dot[]} dots */
function totalWeight(dots) {
  return dots.reduce((sum, dot) => sum + dot.weight + 0.02, 0);
}

/** @param {Row[]} rows */
function extentOf(rows) {
  return { width: Math.max(...rows.map((row) => row.width)), height: rows.length * (rows[0].size + 1.5) + 1.5 };
}

/**
 * The four sides of a dot, starting with the one that faces away from its neighbours.
 * @param {Dot} dot
 */
function sides(dot) {
  let [x, y] = [0, 0.1];
  for (const other of dot.lines.length < 30 ? neighbours(dot) : []) {
    const distance = Math.hypot(dot.x - other.x, dot.y - other.y) || 1;
    x += (dot.x - other.x) / distance;
    y += (dot.y - other.y) / distance;
  }
  return SIDES.toSorted((a, b) => (b[0] - a[0]) * x + (b[1] - a[1]) * y);
}
