/** Finds entities by their names, their aliases and their abstracts, without regard to case or accents. */

/** @import { Entity, Library } from "../data/library.js" */
/** @import { Kind } from "../data/payload.d.ts" */
import { fold } from "../core/text.js";

/** @typedef {{ entity: Entity, context: string }} Hit `context` is the alias or the passage that matched. */

const CONTEXT_BEFORE = 30;
const CONTEXT_AFTER = 90;
const LEAST_LIKENESS = 0.75;
const MOST_GUESSES = 5;

export class SearchIndex {
  /** @param {Library} library */
  constructor(library) {
    this.entries = library.entities.map((entity) => {
      const { aliases = [], keywords = [], text = "" } = entity.facts;
      const names = [entity.name, ...aliases];
      const passage = [text, ...keywords].join(" ");
      const foldedNames = names.map(spaced);
      const joined = foldedNames.map((name) => name.replaceAll(" ", ""));
      const byline = spaced(entity.authors.map((author) => author.name).join(" "));
      return { entity, names, foldedNames, joined, byline, passage, foldedPassage: fold(passage) };
    });
  }

  /**
   * The best matches first: whole names, their beginnings, their words, a paper's title with its authors, and last
   * its abstract. Where nothing matches, names that are spelt nearly so.
   * @param {string} query
   * @param {number} most
   * @param {Kind} [kind]
   * @returns {{ hits: Hit[], total: number, isGuess?: boolean }}
   */
  search(query, most, kind) {
    const phrase = spaced(query);
    const words = phrase.split(" ").filter(Boolean);
    const joined = words.join("");
    const found = [];
    for (const entry of words.length > 0 ? this.entries : []) {
      if (kind && entry.entity.kind !== kind) continue;
      const grades = entry.foldedNames.map(
        (name, at) => grade(name, phrase, words) || joinedGrade(entry.joined[at], joined),
      );
      const best = Math.max(...grades);
      const [title] = entry.foldedNames;
      /** @param {string} word */
      const isInHeading = (word) => title.includes(word) || entry.byline.includes(` ${word}`);
      if (best > 0) found.push({ entry, grade: best, name: grades.indexOf(best) });
      else if (entry.entity.kind !== "paper") continue;
      else if (words.every(isInHeading)) found.push({ entry, grade: 0.7, name: 0 });
      else if (words.every((word) => entry.foldedPassage.includes(word) || isInHeading(word))) {
        found.push({ entry, grade: entry.foldedPassage.includes(phrase.trim()) ? 0.5 : 0, name: -1 });
      }
    }
    // Sources often spell an umlaut out, as in "Schroeder".
    const spelledOut = query.normalize("NFD").replace(/([aou])\u0308/gi, "$1e");
    if (found.length === 0 && fold(spelledOut) !== fold(query)) return this.search(spelledOut, most, kind);
    if (found.length === 0) return this.#nearly(joined, kind);
    found.sort((a, b) => b.grade - a.grade || b.entry.entity.count - a.entry.entity.count);
    const hits = found.slice(0, most).map(({ entry, name }) => {
      const alias = name > 0 ? `also written ${entry.names[name]}` : "";
      return { entity: entry.entity, context: name < 0 ? excerpt(entry.passage, entry.foldedPassage, words) : alias };
    });
    return { hits, total: found.length };
  }

  /**
   * @param {string} typed without spaces
   * @param {Kind} [kind]
   */
  #nearly(typed, kind) {
    const found = (typed.length < 4 ? [] : this.entries).flatMap(({ entity, joined, foldedNames: [label] }) => {
      if (kind && entity.kind !== kind) return [];
      // A family name alone may be misspelt too.
      const names = entity.kind === "author" ? [...joined, label.slice(label.lastIndexOf(" ") + 1)] : joined;
      const near = Math.max(...names.map((name) => likeness(name, typed)));
      return near >= LEAST_LIKENESS ? { entity, near } : [];
    });
    found.sort((a, b) => b.near - a.near || b.entity.count - a.entity.count);
    const hits = found.slice(0, MOST_GUESSES).map(({ entity }) => ({ entity, context: "" }));
    return { hits, total: hits.length, isGuess: true };
  }
}

/**
 * The share of two texts' letters that they have in common, in order. It is 0 for those that are plainly unlike.
 * @param {string} a
 * @param {string} b
 */
function likeness(a, b) {
  if (Math.abs(a.length - b.length) > 2 || (a[0] !== b[0] && a.slice(-2) !== b.slice(-2))) return 0;
  let above = new Uint16Array(b.length + 1);
  for (const letter of a) {
    const row = new Uint16Array(b.length + 1);
    for (let at = 0; at < b.length; at++)
      row[at + 1] = letter === b[at] ? above[at] + 1 : Math.max(row[at], above[at + 1]);
    above = row;
  }
  return (2 * above[b.length]) / (a.length + b.length);
}

/**
 * Finds "k-means" for "kmeans", and "ResNet" for "res net".
 * @param {string} name
 * @param {string} typed both without spaces
 */
function joinedGrade(name, typed) {
  if (name === typed) return 3.5;
  return typed.length > 3 && name.includes(typed) ? (name.startsWith(typed) ? 1.5 : 0.6) : 0;
}

/**
 * Folded, with one space before every word, so that the start of a word is easy to look for.
 * @param {string} text
 */
function spaced(text) {
  return ` ${fold(text)
    .replace(/[\s.,:;()·"“”]+/g, " ")
    .trim()}`;
}

/**
 * @param {string} name
 * @param {string} phrase
 * @param {string[]} words
 * @returns {number}
 */
function grade(name, phrase, words) {
  if (!words.every((word) => name.includes(word))) return 0;
  if (name === phrase) return 4;
  if (name.includes(phrase)) return 3;
  return words.every((word) => name.includes(` ${word}`)) ? 2 : 1;
}

/**
 * @param {string} passage
 * @param {string} folded nearly the same length, which is near enough
 * @param {string[]} words
 */
function excerpt(passage, folded, words) {
  const at = [words.join(" "), ...words].map((each) => folded.indexOf(each)).find((place) => place >= 0) ?? 0;
  const start = at > CONTEXT_BEFORE ? Math.min(at, passage.indexOf(" ", at - CONTEXT_BEFORE) + 1 || at) : 0;
  const end = at + CONTEXT_AFTER;
  return `${start > 0 ? "…" : ""}${passage.slice(start, end)}${end < passage.length ? "…" : ""}`;
}
