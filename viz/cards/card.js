/** Chooses the card that the state asks for. */

/** @import { Children } from "../core/dom.js" */
/** @import { Entity } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { ids, subjectOf } from "../core/state.js";
import { KINDS, RELATIONS } from "../data/schema.js";
import { authorCard } from "./author.js";
import { categoryCard } from "./category.js";
import { communityCard } from "./community.js";
import { nodeCard } from "./node.js";
import { paperCard } from "./paper.js";
import { heading } from "./parts.js";
import { quotedCard } from "./quoted.js";
import { chainCard, edgeCard } from "./ties.js";

/** @type {Record<string, (explorer: Explorer, entity: Entity) => Children>} */
const CARDS = { author: authorCard, paper: paperCard, category: categoryCard };

/**
 * @param {Explorer} explorer
 * @returns {Children} null when no card is open
 */
export function card(explorer) {
  const { node, edge, path, group } = explorer.state;
  if (!subjectOf(explorer.state)) return null;
  if (group && explorer.scene.network.groups[Number(group)]?.name) return communityCard(explorer, Number(group));
  const [first, second] = explorer.library.find(ids(path || edge || node));
  if (second) return (path ? chainCard : edgeCard)(explorer, first, second);
  const isQuoted = first && RELATIONS[KINDS[first.kind].relation]?.isQuoted;
  if (first) return (CARDS[first.kind] ?? (isQuoted ? quotedCard : nodeCard))(explorer, first);
  return heading("Not found", "This is not in the page", "The link may come from a page of other papers.");
}
