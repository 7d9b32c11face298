// The presenter's cards, as elements.

import { face, make } from "./dom.js";

/** The presenter's own text, in which `**` and `*` are the only marks. */
export function marked(text) {
  return text.split(/(\*\*.+?\*\*|\*.+?\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("**") ? make("strong", {}, part.slice(2, -2)) : make("em", {}, part.slice(1, -1));
  });
}

export const line = (text) => make("p", {}, marked(text));

export function sectionsOf(card) {
  const sections = Object.entries(card.sections).flatMap(([heading, lines]) => [
    make("h2", {}, heading),
    ...lines.flatMap((text) => text.split("\n")).map(line),
  ]);
  return card.quote ? [...sections, make("blockquote", {}, card.quote)] : sections;
}

export function drawCard(card, names, ownSeat) {
  return [
    ...(card.title ? [make("h2", {}, card.title)] : []),
    ...card.lead.split("\n").filter(Boolean).map(line),
    ...(card.rows.length ? [rowsOf(card, names, ownSeat)] : []),
    ...card.notes.map(line),
    ...card.remarks.map((remark) => remarkOf(remark, names)),
    ...sectionsOf(card),
  ];
}

export function remarkOf({ seat, text, aside = "" }, names) {
  const words = make("p", {}, make("strong", {}, names[seat]), aside && make("em", {}, ` ${aside}:`), " ", make("span", {}, text));
  return make("div", { className: "speech" }, face(names[seat]), words);
}

function rowsOf(card, names, ownSeat) {
  const rows = card.rows.map((row) =>
    make(
      "tr",
      { className: `${row.stressed ? "stressed" : ""} ${row.seat === ownSeat ? "own" : ""}` },
      make("th", { scope: "row" }, face(names[row.seat]), names[row.seat]),
      row.figures.map((figure) => make("td", { className: "figure" }, figure)),
      make("td", { className: "note" }, marked(row.note)),
    ),
  );
  const headings = ["", ...card.columns, ""].map((column) => make("td", { className: "figure" }, column));
  const head = card.columns.length ? make("thead", {}, make("tr", {}, headings)) : null;
  return make("table", { className: card.columns.length ? "" : "roll" }, head, make("tbody", {}, rows));
}

export const rulesOf = ({ rules }) =>
  rules.flatMap((rule) => [make("h2", {}, rule.title), make("p", {}, rule.text)]);
