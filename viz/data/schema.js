/** The graph's kinds, relations and networks, as kg/schema.py declares them and the payload carries them. */

/** @import { KindSchema, NetworkSchema, Payload, RelationSchema } from "./payload.d.ts" */

/** @type {Payload} */
export const PAYLOAD = JSON.parse(document.getElementById("payload")?.textContent ?? "");

/** @type {Record<string, KindSchema>} */
export const KINDS = Object.fromEntries(PAYLOAD.schema.kinds);

/** @type {Record<string, RelationSchema>} */
export const RELATIONS = Object.fromEntries(PAYLOAD.schema.relations);

/** @type {Record<string, NetworkSchema>} */
export const NETWORKS = {
  ...Object.fromEntries(PAYLOAD.schema.networks),
  result: {
    title: "Query result",
    meaning: "A line joins two nodes that are linked in the graph or stand in one row.",
  },
};

/** The kinds that papers have. */
export const LINKED_KINDS = Object.keys(KINDS).filter((kind) => KINDS[kind].relation);

/** The relations by which papers have them. */
export const PAPER_RELATIONS = [...new Set(LINKED_KINDS.map((kind) => KINDS[kind].relation))];
