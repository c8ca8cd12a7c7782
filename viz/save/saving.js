/** Saves the map as a picture, and the ranking as a table. */

/** @import { Explorer } from "../explorer.js" */
/** @import { Stage } from "../map/stage.js" */
import { byId, h } from "../core/dom.js";
import { caveats, ranking } from "../panels/ranking.js";
import { csv, download, fileName } from "./files.js";
import { figure } from "./picture.js";
import { SvgContext } from "./svg.js";

const DENSITY = 2;

/**
 * @param {Explorer} explorer
 * @param {Stage} stage
 */
export function mountSaving(explorer, stage) {
  /** @param {string} suffix */
  const name = (suffix) => fileName(`${explorer.scene.network.kind}.${suffix}`);
  byId("save-csv").addEventListener("click", () => download(csv(table(explorer)), name("csv")));
  byId("save-png").addEventListener("click", () => {
    const { width, height, paint } = figure(explorer, stage);
    const canvas = h("canvas", { width: width * DENSITY, height: height * DENSITY });
    paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), DENSITY);
    canvas.toBlob((blob) => blob && download(blob, name("png")));
  });
  byId("save-svg").addEventListener("click", () => {
    const { width, height, paint } = figure(explorer, stage);
    const drawing = new SvgContext(width, height, explorer.payload.title);
    paint(drawing.asCanvasContext(), 1);
    download(drawing.file(), name("svg"));
  });
}

/** @param {Explorer} explorer */
function table(explorer) {
  const { scene, payload } = explorer;
  const { groups, scores } = scene.network;
  const columns = scene.measures.map((each) => (scores[each].sampled ? `${each}_sampled` : each));
  const notes = [caveats(explorer).join(" ")].filter(Boolean);
  const rows = ranking(explorer).rows.map(({ dot, place }) => [
    place,
    payload.base + dot.entity.id,
    dot.entity.fullName,
    dot.entity.kind,
    groups[dot.vertex.group]?.name ?? "",
    ...scene.measures.map((measure) => scene.score(dot, measure)),
    ...notes,
  ]);
  return [["rank", "iri", "name", "kind", "community", ...columns, ...notes.map(() => "note")], ...rows];
}
