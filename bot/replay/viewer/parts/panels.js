// Beside the painting: a game's own parts, and the transcript under them.

import { chart } from "../shell/chart.js";
import { html, setText, table } from "../shell/dom.js";
import { faceElement } from "../shell/faces.js";
import { transcript } from "../shell/transcript.js";
import { landedAt } from "./beats.js";
import { stockAfter } from "./record.js";

/** `parts()` are each {element, show(moment)}. `stateAt` names what else they depend on. */
export function panelsOf({ beats, names }, { goTo }, parts, stateAt = () => "") {
  const lines = beats.map((beat) =>
    beat.kind === "dawn" || beat.passed
      ? null
      : {
          lead: beat.caption.lead,
          text: beat.inFull ?? beat.caption.text,
          aside: beat.aside,
          spoken: beat.kind === "speech" && !beat.deed,
        },
  );
  const all = names.length ? [...parts(), transcript(lines, goTo)] : [];
  let shown = "";
  return {
    element: html("div", { class: "panels" }, ...all.map((part) => part.element)),
    show(moment) {
      const state = [moment.index, landedAt(moment), stateAt(moment)].join();
      if (state !== shown) all.forEach((part) => part.show(moment));
      shown = state;
    },
  };
}

export function chartPanel(options) {
  const drawn = chart(options);
  return { element: drawn.element, show: (moment) => drawn.show(landedAt(moment)) };
}

export const seatLabel = (names, faces, seat) => [
  faceElement(faces[seat]),
  html("bdi", {}, names[seat]),
];

/**
 * A column is {heading, cell(turn, seat), look(turn, seat)}. The last is `holding`, which is
 * {heading, cells(moment)}, and gives null where they are private.
 */
export function ledger({ names, turns }, faces, { who, unit, columns, holding, aside, out }) {
  const rows = names.map((name, seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: name }, seatLabel(names, faces, seat)),
      [...columns, holding].map(() => html("td")),
    ),
  );
  const when = html("small");
  const headings = [who, ...[...columns, holding].map(({ heading }) => heading)];
  const book = table(names.length > 10 ? "ledger crowded" : "ledger", headings, rows);
  return {
    element: html("section", {}, html("h2", {}, "Ledger", when), book),
    show(moment) {
      const turn = turns[landedAt(moment) - 1];
      const held = holding.cells(moment);
      const note = turn?.auto.length ? "* no order given" : held ? aside : "kept private";
      const after = turn && [note, `after ${unit} ${turn.t}`].filter(Boolean).join(" · ");
      setText(when, after ?? `before the first ${unit}`);
      rows.forEach((row, seat) => {
        row.classList.toggle("out", seat === out?.(moment));
        columns.forEach(({ cell, look }, place) => {
          setText(row.cells[place + 1], turn ? cell(turn, seat) : "");
          row.cells[place + 1].className = (turn && look?.(turn, seat)) || "";
        });
        setText(row.lastChild, held?.[seat] ?? (turn ? "?" : "0"));
      });
    },
  };
}

/** Starred if the seat gave no order. */
export const ordered = (turn, seat, text) => `${turn.auto.includes(seat) ? "*" : ""}${text}`;

/** For a game whose seats are told the capacity and the number of turns. */
export function openStockChart(episode, { unit, aside, limit }) {
  const { game, turns } = episode;
  const values = [0, ...turns.map(({ t }) => t)].map((played) => stockAfter(episode, played));
  if (values.includes(null)) {
    const heading = html("h2", {}, "Stock", html("small", {}, "hidden until the end"));
    return { element: html("section", {}, heading), show() {} };
  }
  const extent = { firstTurn: 0, turns: game.turns, most: game.stock_capacity };
  return chartPanel({ title: "Stock", aside, values, limit, unit, ...extent });
}
