/** The ways to colour a map, each with the key that explains it. */

/** @import { Entity, Library } from "../data/library.js" */
/** @import { Network, Vertex } from "../data/network.js" */
/** @import { Kind, Palette } from "../data/payload.d.ts" */
import { tally } from "../core/lists.js";
import { plural } from "../core/text.js";
import { KINDS } from "../data/schema.js";

/** @typedef {{ name: string, colour: string, entity?: Entity, group?: number, kind?: Kind }} KeyEntry */
/** @typedef {(vertex: Vertex) => KeyEntry} Colouring */

/** @type {Kind[]} In the order of their colours in the palette. */
export const KIND_ORDER = [...new Set(["author", "paper", "method", "category", ...Object.keys(KINDS)])];
/** The place in the palette of the colour for several methods. */
const SEVERAL = 2;

/**
 * The colourings that have something to show.
 * @param {Network} network
 * @param {Library} library
 * @param {Entity[]} methods those to tell apart
 */
export function colourModes(network, library, methods) {
  const possible = {
    community: network.groups.length > 0,
    kind: network.kind === "all" || network.kind === "result",
    method: methods.length > 1,
    category: library.papers.some((paper) => paper.categories.length > 0),
    year: library.years.length > 1,
  };
  const modes = Object.entries(possible).flatMap(([mode, isPossible]) => (isPossible ? [mode] : []));
  return modes.length > 0 ? modes : ["kind"];
}

/**
 * @param {string} mode
 * @param {Network} network
 * @param {Library} library
 * @param {Palette} palette
 * @returns {Colouring}
 */
export function colouring(mode, network, library, palette) {
  if (mode === "category") return byCategory(library, palette);
  if (mode === "year") return byYear(library, palette);
  if (mode === "community") return byCommunity(network, palette);
  const key = KIND_ORDER.map((kind, place) => ({
    name: plural(kind),
    colour: palette.groups[place] ?? palette.muted,
    kind,
  }));
  return ({ entity }) => key[KIND_ORDER.indexOf(entity.kind)];
}

/**
 * @param {Network} network
 * @param {Palette} palette
 * @returns {Colouring}
 */
function byCommunity(network, palette) {
  const alone = { name: "Small separate groups", colour: palette.muted };
  const key = network.groups.map(({ name, colour }, group) =>
    colour < 0 ? alone : { name, colour: palette.groups[colour], group },
  );
  return (vertex) => key[vertex.group];
}

/**
 * Colours by which of some methods a node's chosen papers have.
 * @param {Entity[]} methods
 * @param {Set<Entity> | null} chosen
 * @param {Palette} palette
 * @returns {Colouring}
 */
export function byMethod(methods, chosen, palette) {
  const colours = [...palette.groups];
  const [shared] = colours.splice(SEVERAL, 1);
  const several = { name: "Several", colour: shared };
  const other = { name: "Another method, or none", colour: palette.muted };
  const uses = methods.map((entity, at) => ({
    key: at < colours.length ? { name: entity.name, colour: colours[at], entity } : other,
    papers: new Set(entity.familyPapers.filter((paper) => chosen?.has(paper) ?? true)),
  }));
  return ({ entity }) => {
    const own = entity.listedPapers;
    const used = uses.filter(({ papers }) => own.some((paper) => papers.has(paper)));
    return used.length > 1 ? several : (used[0]?.key ?? other);
  };
}

/**
 * Colours by the commonest area among a node's papers, or by topic where there is only one area.
 * @param {Library} library
 * @param {Palette} palette
 * @returns {Colouring}
 */
function byCategory(library, palette) {
  const used = library.papers.flatMap((paper) => paper.categories);
  const oneArea = used.every((category) => category.area === used[0].area);
  /** @param {Entity} category */
  const level = (category) => (oneArea ? category : category.area);
  const leading = tally(used.map(level)).slice(0, palette.groups.length);
  const key = new Map(
    leading.map(([entity], at) => [entity, { name: entity.name, colour: palette.groups[at], entity }]),
  );
  const other = { name: "Another category, or none", colour: palette.muted };
  return ({ entity }) => {
    const own = entity.kind === "category" ? [entity] : entity.papers.flatMap((paper) => paper.categories);
    return key.get(tally(own.map(level))[0]?.[0]) ?? other;
  };
}

/**
 * Colours by the mean year of a node's papers.
 * @param {Library} library
 * @param {Palette} palette
 * @returns {Colouring}
 */
function byYear({ years }, palette) {
  const first = years[0];
  const span = years[years.length - 1] - first;
  const undated = { name: "No year", colour: palette.muted };
  /** @type {Map<number, KeyEntry>} */
  const key = new Map();
  return ({ entity }) => {
    const papers = entity.count > 0 ? entity.listedPapers : entity.familyPapers;
    const known = papers.flatMap((paper) => paper.facts.year ?? []);
    if (known.length === 0) return undated;
    const year = Math.round(known.reduce((sum, each) => sum + each) / known.length);
    const entry = key.get(year) ?? {
      name: String(year),
      colour: ramp(palette.years, span ? (year - first) / span : 0.5),
    };
    key.set(year, entry);
    return entry;
  };
}

/**
 * @param {string[]} stops as #rrggbb
 * @param {number} share from 0 to 1
 */
function ramp(stops, share) {
  const position = share * (stops.length - 1);
  return mix(stops[Math.floor(position)], stops[Math.ceil(position)], position % 1);
}

/**
 * The grey that is about as light as a colour, as its green alone tells.
 * @param {string} colour as #rrggbb
 */
export function grey(colour) {
  return `#${colour.slice(3, 5).repeat(3)}`;
}

/**
 * @param {string} from as #rrggbb
 * @param {string} to as #rrggbb
 * @param {number} share of the way between them
 */
export function mix(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const [low, high] = [from, to].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return Math.round(low + (high - low) * share);
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}
