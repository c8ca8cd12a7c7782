/** The ways to colour a map, each with the key that explains it. */

/** @import { Entity, Library } from "../data/library.js" */
/** @import { Network, Vertex } from "../data/network.js" */
/** @import { Kind, Palette } from "../data/payload.d.ts" */
import { tally } from "../core/lists.js";
import { headingOf, noun, plural } from "../core/text.js";
import { KINDS, LINKED_KINDS } from "../data/schema.js";

/** @typedef {{ name: string, colour: string, entity?: Entity, group?: number, kind?: Kind }} KeyEntry */
/** @typedef {(vertex: Vertex) => KeyEntry} Colouring */

/** @type {Kind[]} In the order of their colours in the palette. */
export const KIND_ORDER = [...new Set(["author", "paper", "method", "category", ...Object.keys(KINDS)])];
/** The place in the palette of the colour for several methods. */
const SEVERAL = 2;

/** Nodes of a kind make a colouring if the commonest of them are on at least this share of the papers. */
const TELLING_SHARE = 0.25;
const FACET = "by:";

/** @type {WeakMap<Library, string[]>} */
const tellingKinds = new WeakMap();

/**
 * The colourings that have something to show, each with its name and the title of its key.
 * @param {Network} network
 * @param {Library} library
 * @param {Entity[]} methods those to tell apart
 * @returns {Map<string, { name: string, title: string }>}
 */
export function colourModes(network, library, methods) {
  const modes = new Map();
  if (network.groups.length > 0) modes.set("community", { name: "Community", title: "Communities" });
  if (Object.keys(network.totals).length > 1 || modes.size === 0) {
    modes.set("kind", { name: "Kind of node", title: "Kinds" });
  }
  if (methods.length > 1) modes.set("method", { name: "Method", title: "Methods in their papers" });
  const kinds = tellingKinds.get(library) ?? LINKED_KINDS.filter((kind) => isTelling(library, kind));
  tellingKinds.set(library, kinds);
  for (const kind of kinds) modes.set(kind, { name: headingOf(kind), title: `Commonest ${noun(kind)}` });
  if (library.years.length > 1) modes.set("year", { name: "Year", title: "Mean year of papers" });
  for (const name of library.facets) modes.set(FACET + name, { name: headingOf(name), title: `Commonest: ${name}` });
  return modes;
}

/**
 * @param {Library} library
 * @param {Kind} kind
 */
function isTelling(library, kind) {
  const entities = library.ofKind(kind);
  if (KINDS[kind].isOutside) return false;
  if (KINDS[kind].isPrimary) return KINDS[kind].includesNarrower && entities.length > 0;
  const leading = entities.toSorted((a, b) => b.papers.length - a.papers.length).slice(0, 9);
  const papers = new Set(leading.flatMap((entity) => entity.papers));
  return entities.length > 1 && papers.size >= TELLING_SHARE * library.papers.length;
}

/**
 * @param {string} mode
 * @param {Network} network
 * @param {Library} library
 * @param {Palette} palette
 * @param {(paper: Entity) => boolean} isChosen
 * @returns {Colouring}
 */
export function colouring(mode, network, library, palette, isChosen) {
  if (mode.startsWith(FACET)) {
    return byCommonest((paper) => paper.values(mode.slice(FACET.length)), "value", library, palette, isChosen);
  }
  if (LINKED_KINDS.includes(mode)) return byKind(mode, library, palette, isChosen);
  if (mode === "year") return byYear(library, palette, isChosen);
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
  return (vertex) => key[vertex.group] ?? alone;
}

/**
 * Where no discs hold the communities apart, the largest get a colour each, their own if it is free, and the rest grey.
 * @param {{ key: KeyEntry }[]} dots
 * @param {Palette} palette
 */
export function distinguish(dots, palette) {
  const keys = tally(dots.map((dot) => dot.key)).flatMap(([key]) => (key.group === undefined ? [] : key));
  const [leading, free] = [keys.slice(0, palette.groups.length), new Set(palette.groups)];
  const changed = new Map(leading.flatMap((key) => (free.delete(key.colour) ? [[key, key]] : [])));
  const spare = [...free];
  for (const key of leading) if (!changed.has(key)) changed.set(key, { ...key, colour: spare.pop() ?? palette.muted });
  if (keys.length === leading.length) for (const dot of dots) dot.key = changed.get(dot.key) ?? dot.key;
  const rest = { name: "Smaller communities and separate groups", colour: palette.muted };
  if (keys.length > leading.length) for (const dot of dots) dot.key = changed.get(dot.key) ?? rest;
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
 * Colours by the commonest node of a kind among a node's papers. Topics go by their area, unless there is only one.
 * @param {Kind} kind
 * @param {Library} library
 * @param {Palette} palette
 * @param {(paper: Entity) => boolean} isChosen
 */
function byKind(kind, library, palette, isChosen) {
  const hasAreas = KINDS[kind].includesNarrower && new Set(library.ofKind(kind).map((each) => each.area)).size > 1;
  /** @param {Entity} entity */
  const own = (entity) => (entity.kind === kind ? [entity] : entity.ofKind(kind));
  /** @param {Entity} entity */
  const classes = (entity) => own(entity).map((each) => (hasAreas ? each.area : each));
  return byCommonest(classes, noun(kind), library, palette, isChosen);
}

/**
 * The commonest classes get the colours, and a node takes that of most of its chosen papers.
 * @param {(entity: Entity) => (Entity | string)[]} classesOf a paper, or any node that has classes of its own
 * @param {string} what a class is called
 * @param {Library} library
 * @param {Palette} palette
 * @param {(paper: Entity) => boolean} isChosen
 * @returns {Colouring}
 */
function byCommonest(classesOf, what, library, palette, isChosen) {
  const leading = tally(library.papers.flatMap(classesOf)).slice(0, palette.groups.length);
  const key = new Map(
    leading.map(([each], at) => {
      const named = typeof each === "string" ? { name: each } : { name: each.name, entity: each };
      return [each, { ...named, colour: palette.groups[at] }];
    }),
  );
  const other = { name: `Another ${what}, or none`, colour: palette.muted };
  return ({ entity }) => {
    const own = classesOf(entity).filter((each) => entity.kind === "paper" || typeof each !== "string");
    const classes = own.length > 0 ? own : entity.papers.filter(isChosen).flatMap(classesOf);
    return key.get(tally(classes)[0]?.[0]) ?? other;
  };
}

/**
 * Colours by the mean year of a node's papers.
 * @param {Library} library
 * @param {Palette} palette
 * @param {(paper: Entity) => boolean} isChosen
 * @returns {Colouring}
 */
function byYear({ years }, palette, isChosen) {
  const first = years[0];
  const span = years[years.length - 1] - first;
  const undated = { name: "No year", colour: palette.muted };
  /** @type {Map<number, KeyEntry>} */
  const key = new Map();
  return ({ entity }) => {
    const papers = entity.count > 0 ? entity.listedPapers : entity.familyPapers;
    const known = papers.filter(isChosen).flatMap((paper) => paper.facts.year ?? []);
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
