/** Marks the methods and other finds in a paper's text. */

/** @import { Mention } from "../data/library.js" */
/** @import { Explorer } from "../explorer.js" */
import { h } from "../core/dom.js";
import { noun } from "../core/text.js";
import { link } from "./parts.js";

/**
 * The text, with a link wherever a mention's spelling stands as whole words. The longest spelling wins.
 * @param {Explorer} explorer
 * @param {string} text
 * @param {Mention[]} mentions
 */
export function marked(explorer, text, mentions) {
  const mentionOf = new Map(mentions.flatMap((mention) => mention.spellings.map((spelling) => [spelling, mention])));
  mentionOf.delete("");
  if (mentionOf.size === 0) return [text];
  const spellings = [...mentionOf.keys()].sort((a, b) => b.length - a.length);
  const choices = spellings.map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${choices})(?![\\p{L}\\p{N}])`, "u")).map((piece, at) => {
    const mention = at % 2 === 1 && mentionOf.get(piece);
    if (!mention) return piece;
    const title = `${mention.entity.fullName}: ${[noun(mention.entity.kind), mention.role].filter(Boolean).join(", ")}`;
    return h(
      "mark",
      { class: `${mention.role} ${mention.entity.kind === "method" ? "" : "other"}` },
      link(explorer, mention.entity, piece, { title }),
    );
  });
}
