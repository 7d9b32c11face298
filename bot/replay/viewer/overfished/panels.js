// Beside the painting: the chart, the ledger and the transcript.

import { chart } from "../shell/chart.js";
import { html, setText, table } from "../shell/dom.js";
import { faceElement } from "../shell/faces.js";
import { transcript } from "../shell/transcript.js";
import { percent, whole } from "../shell/wording.js";
import { expelledAt, holdingsAt, landedAt, stockAfter } from "./beats.js";
import { giftBalance, lostBy, totalOf } from "./episode.js";

export function panels(episode, { faces, goTo }) {
  const lines = episode.beats.map((beat) =>
    beat.kind === "dawn" || beat.passed
      ? null
      : {
          lead: beat.caption.lead,
          text: beat.inFull ?? beat.caption.text,
          spoken: beat.kind === "speech",
        },
  );
  const parts = [stockChart(episode), ledger(episode, faces), transcript(lines, goTo)];
  let shown = "";
  return {
    element: html(
      "div",
      { class: "panels" },
      episode.names.length ? parts.map((part) => part.element) : [],
    ),
    show(moment) {
      const state = [moment.index, landedAt(moment), expelledAt(moment)].join();
      if (state !== shown) parts.forEach((part) => part.show(moment));
      shown = state;
    },
  };
}

function stockChart(episode) {
  const { lake, turns } = episode;
  const catches = turns.map((turn) => turn.fleet_catch);
  const drawn = lake
    ? chart({
        title: "Stock",
        aside: "hidden from the fishers",
        values: [0, ...turns.map(({ t }) => t)].map((played) => stockAfter(episode, played)),
        firstTurn: 0,
        most: lake.capacity,
        limit: { value: lake.collapse_threshold, label: "point of no return" },
      })
    : chart({
        title: "The fleet's catch",
        aside: "the stock is hidden until the end",
        values: catches,
        firstTurn: 1,
        most: Math.max(10, ...catches),
      });
  return { element: drawn.element, show: (moment) => drawn.show(landedAt(moment)) };
}

const signed = (number) => (number ? `${number > 0 ? "+" : "−"}${whole(Math.abs(number))}` : "");

function ledger(episode, faces) {
  const { names, turns, live } = episode;
  const effortOf = (turn, seat) =>
    `${turn.auto.includes(seat) ? "*" : ""}${percent(turn.effort[seat])}`;
  const burnsOf = (turn, seat) => lostBy(turn, seat) + totalOf(turn.punish, "frm", seat, "cost");
  const columns = [
    ...(live ? [] : [{ heading: "Effort", cell: effortOf }]),
    { heading: "Catch", cell: (turn, seat) => (turn.catch ? whole(turn.catch[seat]) : "?") },
    { heading: "Gifts", look: "gain", cell: (turn, seat) => signed(giftBalance(turn, seat)) },
    { heading: "Burns", look: "loss", cell: (turn, seat) => signed(-burnsOf(turn, seat)) },
  ];
  const rows = names.map((name, seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: name }, faceElement(faces[seat]), html("bdi", {}, name)),
      columns.map(({ look = "" }) => html("td", { class: look })),
      html("td"),
    ),
  );
  const when = html("small");
  const headings = ["Fisher", ...columns.map(({ heading }) => heading), "Holds"];
  const book = table(names.length > 10 ? "ledger crowded" : "ledger", headings, rows);
  return {
    element: html("section", {}, html("h2", {}, "Ledger", when), book),
    show(moment) {
      const turn = turns[landedAt(moment) - 1];
      const holdings = holdingsAt(episode, moment);
      const aside = turn?.auto.length
        ? "* no order given · "
        : turn && !holdings
          ? "kept private · "
          : "";
      setText(when, turn ? `${aside}after turn ${turn.t}` : "before the first turn");
      rows.forEach((row, seat) => {
        row.classList.toggle("out", seat === expelledAt(moment));
        columns.forEach(({ cell }, place) =>
          setText(row.cells[place + 1], turn ? cell(turn, seat) : ""),
        );
        setText(row.lastChild, holdings ? whole(holdings[seat]) : turn ? "?" : "0");
      });
    },
  };
}
