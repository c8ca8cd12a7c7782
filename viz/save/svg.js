/** Takes the canvas calls with which the map is painted, and writes them as SVG, whose text can still be edited. */

import { h } from "../core/dom.js";

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
const ANCHORS = { left: "start", center: "middle", right: "end" };
/** What XML cannot hold. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** @param {number} value */
function short(value) {
  return Number(value.toFixed(2));
}

export class SvgContext {
  fillStyle = "#000";
  strokeStyle = "#000";
  globalAlpha = 1;
  lineWidth = 1;
  font = "10px sans-serif";
  textAlign = "left";
  #path = "";
  #root;
  #parent;
  /** @type {{ parent: Element, style: object }[]} */
  #saved = [];
  #ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));

  /**
   * @param {number} width
   * @param {number} height
   * @param {string} title
   */
  constructor(width, height, title) {
    this.#root = /** @type {Element} */ (document.createElementNS(SVG, "svg"));
    this.#parent = this.#root;
    const attributes = { width, height, viewBox: `0 0 ${width} ${height}`, "stroke-linejoin": "round" };
    for (const [name, value] of Object.entries(attributes)) this.#root.setAttribute(name, String(value));
    this.#add("title", {}, title);
  }

  asCanvasContext() {
    return /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (this));
  }

  file() {
    return new Blob([new XMLSerializer().serializeToString(this.#root)], { type: "image/svg+xml" });
  }

  save() {
    this.#saved.push({ parent: this.#parent, style: { ...this } });
  }

  restore() {
    const { parent = this.#root, style = {} } = this.#saved.pop() ?? {};
    this.#parent = parent;
    Object.assign(this, style);
  }

  /** @type {(x: number, y: number) => void} */
  scale = (x, y) => {
    if (x !== 1 || y !== 1) this.#parent = this.#add("g", { transform: `scale(${x} ${y})` });
  };

  /** @type {(x: number, y: number) => void} */
  translate = (x, y) => {
    this.#parent = this.#add("g", { transform: `translate(${short(x)} ${short(y)})` });
  };

  clip() {
    const id = `clip-${this.#root.querySelectorAll("clipPath").length}`;
    this.#add("clipPath", { id }).append(this.#add("path", { d: this.#path }));
    this.#parent = this.#add("g", { "clip-path": `url(#${id})` });
  }

  beginPath() {
    this.#path = "";
  }

  closePath() {
    this.#path += "Z";
  }

  /** @type {(x: number, y: number) => void} */
  moveTo = (x, y) => {
    this.#path += `M${short(x)} ${short(y)}`;
  };

  /** @type {(x: number, y: number) => void} */
  lineTo = (x, y) => {
    this.#path += `${this.#path ? "L" : "M"}${short(x)} ${short(y)}`;
  };

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect = (x, y, width, height) => {
    this.#path += `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
  };

  /** @type {(x: number, y: number, radius: number) => void} Only whole circles are drawn. */
  arc = (x, y, radius) => {
    const [r, across] = [short(radius), short(2 * radius)];
    this.#path += `M${short(x - radius)} ${short(y)}a${r} ${r} 0 1 0 ${across} 0a${r} ${r} 0 1 0 ${-across} 0`;
  };

  fill() {
    this.#add("path", { d: this.#path, ...this.#filling() });
  }

  stroke() {
    this.#add("path", { d: this.#path, ...this.#stroking() });
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  fillRect = (x, y, width, height) => {
    this.#add("rect", { x: short(x), y: short(y), width: short(width), height: short(height), ...this.#filling() });
  };

  /** @type {(text: string, x: number, y: number) => void} */
  fillText = (text, x, y) => {
    this.#add("text", { ...this.#lettering(x, y), ...this.#filling() }, text);
  };

  /** @type {(text: string, x: number, y: number) => void} */
  strokeText = (text, x, y) => {
    this.#add("text", { ...this.#lettering(x, y), ...this.#stroking(), "aria-hidden": "true" }, text);
  };

  /** @param {string} text */
  measureText(text) {
    this.#ruler.font = this.font;
    return this.#ruler.measureText(text);
  }

  #filling() {
    return { fill: this.fillStyle, opacity: Number(this.globalAlpha.toFixed(3)) };
  }

  #stroking() {
    return { ...this.#filling(), fill: "none", stroke: this.strokeStyle, "stroke-width": short(this.lineWidth) };
  }

  /** @type {(x: number, y: number) => Record<string, string | number>} */
  #lettering = (x, y) => {
    const [, weight = "400", size, family] = this.font.match(/^(?:(\d+) )?([\d.]+)px (.*)$/) ?? [];
    const font = { "font-family": family, "font-size": size, "font-weight": Math.round(Number(weight) / 100) * 100 };
    return { x: short(x), y: short(y), ...font, "text-anchor": ANCHORS[this.textAlign] };
  };

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {string} [text]
   */
  #add(tag, attributes, text = "") {
    const element = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (name !== "opacity" || value !== 1) element.setAttribute(name, String(value));
    }
    element.textContent = text.replace(NOT_XML, "");
    this.#parent.append(element);
    return element;
  }
}
