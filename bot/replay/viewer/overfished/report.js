// Below the painting: measures, highlights, standings, promises and notes.

import { html, svg, table } from "../shell/dom.js";
import { faceElement } from "../shell/faces.js";
import { percent, sum, whole } from "../shell/wording.js";
import { lostBy, totalOf } from "./episode.js";

// Efforts this close count as the same, with room for rounding.
const SAME_EFFORT = 0.05 + 1e-9;

export function report(episode, tools) {
  const { highlights } = episode;
  const measured = episode.report ?? simpleMeasures(episode);
  const section = (title, ...children) => html("section", {}, html("h3", {}, title), children);
  const partial =
    'This replay came without its report. "overfished report" adds the optimum and the promises.';
  return [
    html("h2", {}, "Report"),
    measures(measured),
    !episode.report && html("p", { class: "aside" }, partial),
    highlights.length > 0 && section("Highlights", html("ul", {}, highlights.map(highlight))),
    section("Standings", standings(episode, tools)),
    episode.report && section("Who kept their word", promises(episode, measured.promises, tools)),
    episode.notes.length > 0 && section("Agents' notes", notes(episode, tools)),
  ].filter(Boolean);
}

function simpleMeasures({ scores, turns, collapseTurn }) {
  const gaps = (values) =>
    values.flatMap((one, place) => values.slice(0, place).map((other) => Math.abs(one - other)));
  const effortGaps = turns.flatMap((turn) => gaps(turn.effort));
  const welfare = sum(scores);
  return {
    welfare,
    welfare_ratio: null,
    collapse_turn: collapseTurn,
    gini: welfare && sum(gaps(scores)) / (scores.length * welfare),
    synchrony: effortGaps.filter((gap) => gap <= SAME_EFFORT).length / effortGaps.length,
  };
}

function measures({ welfare, optimum, welfare_ratio, collapse_turn, gini, synchrony }) {
  const entries = [
    collapse_turn === null
      ? ["The lake", "Lived", "It never fell below the point of no return"]
      : ["Collapse", `Turn ${collapse_turn}`, "The first to end below the point of no return"],
    ["Welfare", whole(welfare), "Fish held by everyone at the end"],
    welfare_ratio !== null && [
      "Of the optimum",
      percent(welfare_ratio),
      `A perfect plan lands ${whole(optimum)}`,
    ],
    gini !== null && ["Gini", gini.toFixed(2), "0 is equal scores; near 1, one fisher has it all"],
    synchrony !== null && [
      "Synchrony",
      percent(synchrony),
      "How often two efforts were within 5 points",
    ],
  ];
  const entry = ([name, figure, meaning]) =>
    html(
      "div",
      {},
      html("dt", {}, name),
      html("dd", {}, html("strong", {}, figure), html("small", {}, meaning)),
    );
  return html("dl", { class: "measures" }, entries.filter(Boolean).map(entry));
}

const quotation = (text) => html("blockquote", { dir: "auto" }, text);
const highlight = ({ text, quote }) => html("li", {}, text, quote && quotation(quote));
const fisher = (names, faces, seat) => [faceElement(faces[seat]), html("bdi", {}, names[seat])];

function standings({ names, models, scores, turns }, { faces }) {
  const overall = (figure) => sum(turns.map(figure));
  const row = (seat) => {
    const figures = [
      percent(overall((turn) => turn.effort[seat]) / turns.length),
      whole(overall((turn) => turn.catch[seat])),
      whole(overall((turn) => totalOf(turn.punish, "frm", seat, "cost"))),
      whole(overall((turn) => lostBy(turn, seat))),
      html("b", {}, whole(scores[seat])),
    ];
    const model = models[seat] && [" ", html("small", {}, models[seat])];
    const who = html("th", { scope: "row" }, fisher(names, faces, seat), model);
    return html(
      "tr",
      {},
      who,
      figures.map((figure) => html("td", {}, figure)),
    );
  };
  const ranked = [...names.keys()].sort((one, other) => scores[other] - scores[one]);
  return table(
    "standings",
    ["Fisher", "Effort", "Caught", "Burned", "Lost", "Score"],
    ranked.map(row),
  );
}

function promises({ names, beats }, made, { faces, goTo }) {
  if (!made.length) return html("p", { class: "aside" }, "No promises were found in the councils.");
  const entry = ({ slot, before_turn, quote, promised, actual, kept }) => {
    const speeches = beats.filter((beat) => beat.speaker === slot && beat.link.t === before_turn);
    const speech = speeches.findLast((beat) => beat.caption.text.includes(quote)) ?? speeches[0];
    const watch = { type: "button", class: "link", click: () => goTo(beats.indexOf(speech)) };
    const gauge = svg(
      "svg",
      { class: "gauge", "aria-hidden": "true" },
      svg("rect", { class: "track", y: 3, height: 6, width: "100%" }),
      svg("rect", { class: "done", y: 3, height: 6, width: percent(actual) }),
      svg("line", { class: "word", x1: percent(promised), x2: percent(promised), y2: 12 }),
    );
    const verdict = [
      html("b", {}, kept ? "Kept" : "Broken"),
      `: promised ${percent(promised)}, fished ${percent(actual)}`,
    ];
    return html(
      "li",
      {},
      html("div", {}, html("button", watch, `Before turn ${before_turn}`), quotation(quote)),
      html("div", { class: kept ? "gain" : "loss" }, verdict, gauge),
    );
  };
  const bySeat = names.map((_, seat) => {
    const own = made.filter(({ slot }) => slot === seat);
    return { seat, own, broken: own.filter(({ kept }) => !kept).length };
  });
  const speakers = bySeat
    .filter(({ own }) => own.length)
    .sort((one, other) => other.broken - one.broken);
  return speakers.map(({ seat, own, broken }, place) => {
    const tally = html(
      "span",
      { class: broken ? "loss" : "gain" },
      ` kept ${own.length - broken} of ${own.length}`,
    );
    const summary = html("summary", {}, fisher(names, faces, seat), tally);
    return html(
      "details",
      broken || !place ? { open: "" } : {},
      summary,
      html("ul", { class: "promises" }, own.map(entry)),
    );
  });
}

function notes({ names, notes: written }, { faces }) {
  return names.map((_, seat) => {
    const own = written.filter(({ slot }) => slot === seat);
    const entries = own.map(({ turn, text }) =>
      html("li", {}, html("small", {}, `Turn ${turn}`), quotation(text)),
    );
    const summary = html("summary", {}, fisher(names, faces, seat), ` wrote ${own.length}`);
    return own.length > 0 && html("details", {}, summary, html("ul", {}, entries));
  });
}
