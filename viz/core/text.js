/** Folding for search, and the wording of numbers. */

import { KINDS } from "../data/schema.js";

/** @type {Record<string, string>} Letters that Unicode does not decompose into a base letter and an accent. */
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ħ: "h", ß: "ss" };

/**
 * Lowers the case, drops accents, and reads a hyphen as a space.
 * @param {string} text
 */
export function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[øłđðþæœıħß]/g, (letter) => PLAIN[letter])
    .replace(/[-\u2010-\u2015]/g, " ")
    .replaceAll("’", "'");
}

/** @type {Record<string, string>} */
const NOUNS = { reference: "cited work", dataset: "data set" };

const WHOLE = new Intl.NumberFormat("en");
const FRACTION = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

/** @param {number} value */
export function number(value) {
  return WHOLE.format(value);
}

/**
 * A count in full, and any other score to three digits, so that a column of them lines up.
 * @param {number} value
 * @param {string} measure
 */
export function score(value, measure) {
  if (measure === "papers" || measure === "degree" || value === 0 || value >= 100) return number(Math.round(value));
  return value < 1e-5 ? value.toExponential(1) : FRACTION.format(value);
}

/** @param {string} key such as "cited_work" */
export function noun(key) {
  return (Object.hasOwn(NOUNS, key) ? NOUNS[key] : key).replaceAll("_", " ");
}

/** @param {string} word */
export function plural(word) {
  if (Object.hasOwn(NOUNS, word)) return `${NOUNS[word]}s`;
  return noun(KINDS[word]?.plural ?? (word.endsWith("y") ? `${word.slice(0, -1)}ies` : `${word}s`));
}

/**
 * @param {number} count
 * @param {string} word
 */
export function counted(count, word) {
  return `${number(count)} ${count === 1 ? noun(word) : plural(word)}`;
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  if (text.length <= length) return text;
  const kept = Array.from(text.slice(0, 2 * length)).slice(0, length - 1);
  return `${kept.join("").trimEnd()}…`;
}

/**
 * The text as two like rows of up to `length`, or as one somewhat longer row if it has no space outside brackets.
 * @param {string} text
 * @param {number} length
 */
export function halved(text, length) {
  const middle = Math.min(text.length / 2, length);
  const spaces = [...text.slice(0, length + 1).matchAll(/ (?!· |[^(]*\))/g)].map((space) => space.index);
  const [at] = spaces.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return at ? [text.slice(0, at), shortened(text.slice(at + 1), length)] : [shortened(text, length + 10)];
}

/** @param {string} key such as "cited_by" */
export function headingOf(key) {
  return noun(key).replace(/^./, (first) => first.toUpperCase());
}
