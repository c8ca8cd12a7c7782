/** What the word before the caret may become: a prefix, a term, or the node that has that name. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Vocabulary } from "./client.js" */
import { counted, noun } from "../core/text.js";
import { KINDS } from "../data/schema.js";
import { term } from "../queries/sparql.js";

/** @typedef {{ text: string, replaces: number, name: string, comment: string }} Completion */

const MOST_NODES = 8;
const KEYWORDS =
  `a abs as asc ask avg base bind bnode bound by ceil coalesce concat construct contains count datatype day
  desc describe distinct exists false filter floor from graph group group_concat having hours if in iri isblank isiri
  isliteral isnumeric isuri lang langmatches lcase limit max min minus minutes month named not now offset optional order
  prefix rand reduced regex replace round sameterm sample seconds select separator service str strafter strbefore strdt
  strends strlang strlen strstarts substr sum true ucase undef union uri values where year`.split(/\s+/);
/** A line up to the caret, if the caret is in no string, comment or IRI. */
const IN_CODE = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|<[^\s<>]*>|<(?=[\s=])|[^"'#<])*$/;
const PREFIXED = /(?:^|[\s{(/|^;,!])([a-zA-Z][\w-]*):([\p{L}\p{N}_-]*)$/u;
const WORDS = /(?:^|[\s{(/|^;,!])(\p{L}[\p{L}\p{N}_+-]*(?: [\p{L}\p{N}+-]+){0,4})$/u;

/**
 * @param {Explorer} explorer
 * @param {Vocabulary} vocabulary
 * @param {string} line up to the caret
 * @returns {Completion[]}
 */
export function completions(explorer, { prefixes, terms }, line) {
  if (!IN_CODE.test(line)) return [];
  /** @type {(name: string, comment: string, typed: string) => Completion} */
  const plain = (name, comment, typed) => ({ text: name, name, comment, replaces: typed.length });
  const [, prefix, local] = line.match(PREFIXED) ?? [];
  if (prefix) {
    const typed = `${prefix}:${local}`;
    if (prefix in KINDS)
      return explorer.library.byId.has(`${prefix}/${local}`) ? [] : nodes(explorer, local, typed, prefix);
    // Enter after a whole term means a new line, even if a longer term begins the same way.
    if (terms.some(({ name }) => name === typed)) return [];
    const fitting = terms.filter(({ name }) => name.toLowerCase().startsWith(typed.toLowerCase()));
    return fitting.map(({ name, comment }) => plain(name, comment, typed));
  }
  const words = (line.match(WORDS)?.[1] ?? "").split(" ");
  const typed = words.slice(words.findLastIndex((word) => KEYWORDS.includes(word.toLowerCase())) + 1).join(" ");
  if (typed.length < 2) return [];
  const known = Object.entries(prefixes).filter(([name]) => name.startsWith(typed));
  const offered = known.map(([name, iri]) => plain(`${name}:`, name in KINDS ? "Then type a name" : iri, typed));
  if (typed.length < 3 || KEYWORDS.some((keyword) => keyword.startsWith(typed.toLowerCase()))) return offered;
  const fitting = terms.filter(({ name }) => name.split(":")[1].toLowerCase().startsWith(typed.toLowerCase()));
  return [
    ...offered,
    ...fitting.map(({ name, comment }) => plain(name, comment, typed)),
    ...nodes(explorer, typed, typed),
  ];
}

/**
 * @param {Explorer} explorer
 * @param {string} name
 * @param {string} typed what the node takes the place of
 * @param {string} [kind]
 * @returns {Completion[]}
 */
function nodes({ index, library }, name, typed, kind) {
  const found = name
    ? index.search(name.replaceAll("_", " "), MOST_NODES, kind).hits.map((hit) => hit.entity)
    : library.ofKind(kind ?? "").toSorted((a, b) => b.count - a.count);
  return found.slice(0, MOST_NODES).map((entity) => ({
    text: term(entity),
    replaces: typed.length,
    name: entity.fullName,
    comment: entity.kind === "paper" ? "paper" : `${noun(entity.kind)} · ${counted(entity.count, "paper")}`,
  }));
}
