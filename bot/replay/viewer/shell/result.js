// The card over the painting that says who won, once a replay has reached its end.

import { byId, html, setText } from "./dom.js";
import { faceElement } from "./faces.js";

/**
 * @typedef {object} Result
 * @property {string} headline
 * @property {{seat: number, figure: string, won: boolean}[]} places The best first.
 */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

/**
 * @param {Result} result
 * @param {string[]} names
 * @param {Parameters<typeof faceElement>[0][]} faces
 */
export function fillResult({ headline, places }, names, faces) {
  setText(part("headline"), headline);
  const items = places.map(({ seat, figure, won }) =>
    html(
      "li",
      won ? { class: "won" } : {},
      faceElement(faces[seat]),
      html("bdi", {}, names[seat]),
      html("span", {}, figure),
    ),
  );
  part("places").replaceChildren(...items);
  // Whoever has seen the result has nothing left to be spoiled.
  part("to-report").onclick = () => {
    part("report").querySelector(".spoiler")?.setAttribute("open", "");
  };
}

/** @param {boolean} shown */
export function showResult(shown) {
  const card = part("result");
  if (card.hidden !== shown) return;
  // A keyboard would lose its place if what it is on vanished.
  if (card.contains(document.activeElement)) part("play").focus();
  card.hidden = !shown;
}
