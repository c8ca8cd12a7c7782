/** Asks the server that the page came from. */

/** @typedef {{ type: string, value: string, datatype?: string }} Term */
/** @typedef {{ name: string, type: string, default: string | null, meaning: string }} Parameter */
/** @typedef {{ query: string, values: string }} Question The values are written as in an address. */
/**
 * @typedef {object} Answer
 * @property {string[]} columns
 * @property {(Term | undefined)[][]} rows
 * @property {string} [triples] as N-Triples, if the answer is a graph
 * @property {string} sparql the query with its parameters bound
 * @property {Record<string, string>} names of its nodes, by id
 * @property {string[]} notes
 * @property {string} build
 */
/**
 * @typedef {object} Vocabulary
 * @property {string} base
 * @property {Record<string, string>} prefixes
 * @property {{ name: string, comment: string }[]} terms
 * @property {{ name: string, question: string, text: string, values: Record<string, string> }[]} examples
 */

const TERM = /<([^>]*)>|(_:\S+)|"((?:[^"\\]|\\.)*)"(?:\^\^<([^>]*)>|@[\w-]+)?/g;
/** @type {Record<string, string>} */
const ESCAPES = { t: "\t", b: "\b", n: "\n", r: "\r", f: "\f" };

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(path, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server does not answer. Is kg serve still running?");
  });
  if (!response.ok) throw new Error((await response.text()) || `The server answered ${response.status}.`);
  return response;
}

/** @returns {Promise<Vocabulary>} */
export async function vocabulary() {
  return (await request("console.json")).json();
}

export async function currentBuild() {
  return (await request("console/build")).text();
}

/**
 * @param {string} path
 * @param {Question} question
 * @param {AbortSignal} [signal]
 */
async function post(path, { query, values }, signal) {
  const body = JSON.stringify({ query: query.toWellFormed(), values: Object.fromEntries(new URLSearchParams(values)) });
  return (
    await request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal })
  ).json();
}

/**
 * @param {string} query
 * @returns {Promise<Parameter[]>}
 */
export async function parametersOf(query) {
  return query.includes("@param") ? post("console/parameters", { query, values: "" }) : [];
}

/**
 * @param {Question} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function ask(question, signal) {
  const { results: given, ...answer } = await post("console/answer", question, signal);
  if (!given) {
    const lines = answer.triples.split("\n").filter(Boolean);
    return { ...answer, columns: ["subject", "predicate", "object"], rows: lines.map(terms) };
  }
  const { head, results, boolean } = given;
  if (!results) return { ...answer, columns: ["answer"], rows: [[{ type: "literal", value: String(boolean) }]] };
  /** @param {Record<string, Term>} binding */
  const row = (binding) => head.vars.map((/** @type {string} */ name) => binding[name]);
  return { ...answer, columns: head.vars, rows: results.bindings.map(row) };
}

/**
 * @param {string} line of N-Triples
 * @returns {Term[]}
 */
function terms(line) {
  return [...line.matchAll(TERM)].map(([, iri, blank, text, datatype]) => {
    if (text === undefined) return { type: blank ? "bnode" : "uri", value: blank ?? iri };
    const value = text.replace(/\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/g, (_, code) =>
      code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
    );
    return { type: "literal", value, datatype };
  });
}
