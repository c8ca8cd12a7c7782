/** Offers the query behind a part of the page: to the console if there is one, or else to read and copy. */

/** @import { Explorer } from "../explorer.js" */
import { button, h } from "../core/dom.js";

/** @typedef {{ explorer: Explorer, write: () => string }} Offer */

/**
 * @param {string} title of the part
 * @param {Offer | undefined} offer
 */
export function queryButton(title, offer) {
  if (!offer) return null;
  const label = `SPARQL for ${title}`;
  return button("SPARQL", () => offer.explorer.openQuery(offer.write()), {
    class: "query",
    "aria-label": label,
    title: label,
  });
}

/** @param {string} query */
export function showQuery(query) {
  const text = h(
    "textarea",
    { readonly: true, "aria-label": "SPARQL query", rows: query.split("\n").length + 1 },
    query,
  );
  const copy = button("Copy", () => {
    text.select();
    // The clipboard is closed to a page in a notebook's frame, where the selected text can still be copied by hand.
    navigator.clipboard?.writeText(query).then(
      () => copy.replaceChildren("Copied"),
      () => copy.replaceChildren("Press Ctrl+C"),
    );
  });
  const dialog = h(
    "dialog",
    { "aria-label": "The query", close: () => dialog.remove() },
    h(
      "p",
      {},
      "Save this as query.rq and run ",
      h("code", {}, "kg query query.rq"),
      ", or paste it into ",
      h("code", {}, "kg serve"),
      ".",
    ),
    text,
    h(
      "div",
      { class: "actions" },
      copy,
      button("Close", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
