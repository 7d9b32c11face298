// One figure over the turns, inked as far as the episode has been played.

import { html, svg } from "./dom.js";
import { whole } from "./wording.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [32, 326, 8, 92];

/**
 * `values` start at `firstTurn`. `limit` is {value, label}: a level not to fall below.
 * The axis runs to `turns`, if that is known before they are played.
 */
export function chart({ title, aside, values, firstTurn, most, limit, unit = "turn", turns = 0 }) {
  const lastTurn = Math.max(turns, firstTurn + 1, firstTurn + values.length - 1);
  const x = (turn) => LEFT + ((RIGHT - LEFT) * (turn - firstTurn)) / (lastTurn - firstTurn);
  const y = (value) => BOTTOM - (BOTTOM - TOP) * Math.min(1, value / most);
  const points = values.map((value, place) => `${x(firstTurn + place)},${y(value)}`);
  const label = (text, atX, atY, anchor, look = "") =>
    svg("text", { x: atX, y: atY, "text-anchor": anchor, class: look }, text);
  const [under, soFar] = [svg("polygon", { class: "under" }), svg("polyline", { class: "so-far" })];
  const now = svg("circle", { class: "now" });
  const level = limit && y(limit.value);
  const drawing = svg(
    "svg",
    { class: "chart", viewBox: "0 0 330 106", role: "img" },
    limit &&
      svg("rect", {
        class: "danger",
        x: LEFT,
        y: level,
        width: RIGHT - LEFT,
        height: BOTTOM - level,
      }),
    svg("path", { class: "axis", d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` }),
    under,
    limit && svg("path", { class: "limit", d: `M${LEFT} ${level}H${RIGHT}` }),
    limit &&
      label(limit.label, LEFT + 5, BOTTOM - level < 14 ? level - 4 : level + 13, "start", "loss"),
    limit && label(whole(limit.value), LEFT - 4, level + 4, "end", "loss"),
    svg("polyline", { class: "whole", points: points.join(" ") }),
    soFar,
    now,
    label(whole(most), LEFT - 4, TOP + 4, "end"),
    !(limit && BOTTOM - level < 13) && label("0", LEFT - 4, BOTTOM + 2, "end"),
    label(firstTurn ? `${unit} ${firstTurn}` : "start", LEFT, BOTTOM + 13, "start"),
    label(`${unit} ${lastTurn}`, RIGHT, BOTTOM + 13, "end"),
  );
  return {
    element: html("section", {}, html("h2", {}, title, html("small", {}, aside)), drawing),
    show(turn) {
      const inked = points.slice(0, turn - firstTurn + 1).join(" ");
      const value = values[turn - firstTurn];
      soFar.setAttribute("points", inked);
      under.setAttribute("points", inked && `${LEFT},${BOTTOM} ${inked} ${x(turn)},${BOTTOM}`);
      const spot = inked ? { cx: x(turn), cy: y(value), r: 3.2 } : { r: 0 };
      for (const [name, size] of Object.entries(spot)) now.setAttribute(name, size);
      const reading = inked ? `${whole(value)} after ${unit} ${turn}` : "nothing yet";
      drawing.setAttribute(
        "aria-label",
        `${title}: ${reading}${limit ? `; ${limit.label}: ${whole(limit.value)}` : ""}`,
      );
    },
  };
}
