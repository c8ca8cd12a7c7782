/** The map as a figure that explains itself: its title above, and its key and what it shows below. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Stage } from "../map/stage.js" */
/** @import { KeyEntry } from "../scene/colours.js" */
import { byId, h } from "../core/dom.js";
import { ids } from "../core/state.js";
import { plural, shortened } from "../core/text.js";
import { fillShape } from "../map/backdrop.js";
import { restrictions, summary } from "../map/overlay.js";
import { keyEntries } from "../panels/legend.js";

/** @typedef {{ text: string, x: number, y: number, font: string, mark?: KeyEntry }} Writing */

const MARGIN = 20;
const MARK = 16;
const MAX_YEARS = 12;

/**
 * @param {Explorer} explorer
 * @param {Stage} stage
 */
export function figure(explorer, stage) {
  const paintMap = stage.snapshot();
  const { ink, paper, fontFamily, camera } = stage.look;
  const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  const column = new Column(ruler, camera.width, fontFamily);
  column.paragraph(explorer.payload.title, 650, 20);
  column.paragraph([byId("scope").textContent, ...choices(explorer)].join(" · "), 400, 13);
  const mapTop = column.bottom + MARGIN / 2;
  column.bottom = mapTop + camera.height;
  column.key(key(explorer, ink));
  column.paragraph(summary(explorer), 400, 11.5);
  const [width, height] = [camera.width, Math.ceil(column.bottom + MARGIN)];

  /** @type {(context: CanvasRenderingContext2D, density: number) => void} */
  const paint = (context, density) => {
    context.fillStyle = paper;
    context.fillRect(0, 0, width * density, height * density);
    context.save();
    context.translate(0, mapTop * density);
    context.beginPath();
    context.rect(0, 0, width * density, camera.height * density);
    context.clip();
    paintMap(context, density);
    context.restore();
    context.scale(density, density);
    for (const { text, x, y, font, mark } of column.writings) {
      Object.assign(context, { font, fillStyle: ink });
      context.fillText(text, mark ? x + MARK : x, y);
      if (!mark) continue;
      context.fillStyle = mark.colour;
      fillShape(context, mark.kind ?? "author", x + 5, y - 4, 5);
    }
  };
  return { width, height, paint };
}

/**
 * The filters in force, and what the open card picks out.
 * @param {Explorer} explorer
 */
function choices(explorer) {
  const { library, scene, spotlight, state } = explorer;
  const inForce = restrictions(explorer).map(([text]) => text);
  const filters = inForce.length > 0 ? [`Shown: ${inForce.join(", ")}`] : [];
  if (!spotlight || spotlight.dots.size === scene.dots.length) return filters;
  const names = library.find(ids(state.path || state.edge || state.node)).map((entity) => entity.name);
  const subject = scene.network.groups[spotlight.group ?? -1]?.name ?? names.join(state.path ? " to " : " and ");
  return [...filters, `Picked out: ${subject}`];
}

/**
 * @param {Explorer} explorer
 * @param {string} ink
 * @returns {KeyEntry[]}
 */
function key({ scene }, ink) {
  // Communities are named on the map itself, unless it has been laid out afresh.
  const isNamed = scene.colourMode === "community" && scene.regions.length > 0;
  const colours = isNamed ? [] : keyEntries(scene).map(([entry]) => entry);
  // The colours of years are a scale, which some of its steps explain.
  const step = Math.ceil(colours.length / MAX_YEARS);
  const kinds = scene.kinds.length > 1 && scene.colourMode !== "kind" ? scene.kinds : [];
  return [
    ...kinds.map((kind) => ({ name: plural(kind), colour: ink, kind })),
    ...colours.filter((_, at) => at % step === 0 || at === colours.length - 1),
  ];
}

/** Sets text from top to bottom. It is drawn later, since a canvas must know its height first. */
class Column {
  /** @type {Writing[]} */
  writings = [];
  bottom = MARGIN / 2;

  /**
   * @param {CanvasRenderingContext2D} ruler
   * @param {number} width
   * @param {string} family
   */
  constructor(ruler, width, family) {
    this.ruler = ruler;
    this.room = width - 2 * MARGIN;
    this.family = family;
  }

  /**
   * @param {string} text
   * @param {number} weight
   * @param {number} size
   */
  paragraph(text, weight, size) {
    const font = `${weight} ${size}px ${this.family}`;
    this.ruler.font = font;
    /** @type {string[]} */
    const rows = [];
    for (const word of text.split(" ")) {
      const longer = `${rows.at(-1)} ${word}`;
      if (rows.length > 0 && this.ruler.measureText(longer).width <= this.room) rows[rows.length - 1] = longer;
      else rows.push(word);
    }
    for (const row of rows) {
      this.bottom += 1.3 * size + 3;
      this.writings.push({ text: row, x: MARGIN, y: this.bottom, font });
    }
  }

  /** @param {KeyEntry[]} entries set in as many columns as the longest leaves room for */
  key(entries) {
    if (entries.length === 0) return;
    const font = `12px ${this.family}`;
    this.ruler.font = font;
    const texts = entries.map(({ name }) => shortened(name, Math.min(50, Math.floor(this.room / 7))));
    const width = Math.max(...texts.map((text) => this.ruler.measureText(text).width)) + 2 * MARK;
    const columns = Math.max(1, Math.floor(this.room / width));
    entries.forEach((mark, at) => {
      if (at % columns === 0) this.bottom += MARGIN;
      this.writings.push({ text: texts[at], x: MARGIN + (at % columns) * width, y: this.bottom, font, mark });
    });
    this.bottom += MARGIN / 2;
  }
}
