import { h } from "../core/dom.js";
import { fold } from "../core/text.js";
import { PAYLOAD } from "../data/schema.js";

const KEEP_MS = 60_000;

/** @param {string} ending follows the first words of the page's title */
export function fileName(ending) {
  const words = fold(PAYLOAD.title).match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.slice(0, 8), ending].join("-");
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/**
 * A CSV file. Its byte-order mark tells spreadsheets that it is UTF-8.
 * @param {(string | number)[][]} rows
 */
export function csv(rows) {
  return new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
}

/**
 * An apostrophe keeps a spreadsheet from running text as a formula.
 * @param {string | number} value
 */
function cell(value) {
  if (typeof value === "number") return String(value);
  const text = /^(\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
