// What passes between piers, and the figures that float over the water.

import { CREAM, DARK_GOLD, INK, PALE_GOLD, TERRACOTTA, between, cartouche, dot } from "./brush.js";
import { line, placed, shape, through, wash, widthOf, words } from "./brush.js";
import { THRIVING } from "./palette.js";
import { lotus } from "./plants.js";

/** Points along a bow from one pier to another, as far as it has `flown` (0 to 1). */
function bow({ from, to, lake }, flown) {
  const [acrossX, acrossY] = [to.x - from.x, to.y - from.y];
  // Drawn towards the lake, and to its own left, so that an answering arc takes another path.
  const bend = {
    x: between((from.x + to.x) / 2, lake.x, 0.6) + acrossY * 0.2,
    y: between((from.y + to.y) / 2, lake.y, 0.6) - acrossX * 0.2,
  };
  const point = (share) => ({
    x: between(between(from.x, bend.x, share), between(bend.x, to.x, share), share),
    y: between(between(from.y, bend.y, share), between(bend.y, to.y, share), share),
  });
  const whole = Array.from({ length: 76 }, (_, step) => point(step / 78));
  const points = whole.slice(0, Math.ceil(whole.length * flown));
  return points.map((spot, place) => {
    const [before, after] = [whole[place - 1] ?? spot, whole[place + 1] ?? spot];
    return { ...spot, turn: Math.atan2(after.y - before.y, after.x - before.x) };
  });
}

export function burnArc(pen, route, flown, weight) {
  const points = bow(route, flown);
  if (points.length < 2) return;
  const side = (sign) =>
    points.map(({ x, y, turn }, place) => {
      const half = sign * between(0.7, weight, place / points.length);
      return { x: x - half * Math.sin(turn), y: y + half * Math.cos(turn) };
    });
  const streak = through([...side(1), ...side(-1).reverse()], true);
  line(pen, streak, "#e2582b38", 7);
  shape(pen, streak, TERRACOTTA, "#5e1a0a", 0.6);
  points.forEach(({ x, y }, place) => place % 3 || dot(pen, x, y, 0.9, PALE_GOLD));
  const head = points.at(-1);
  placed(pen, { ...head, turn: head.turn - Math.PI / 2, size: 0.7 }, () => {
    pen.translate(0, 10);
    flame(pen, 0);
  });
}

export function giftArc(pen, route, flown) {
  const points = bow(route, flown);
  if (points.length < 2) return;
  line(pen, through(points), "#9fe0b4b0", 1.3);
  points.forEach(({ x, y }, place) => {
    if (place % 2 === 0) dot(pen, x, y, place % 6 ? 1.8 : 3, place % 6 ? CREAM : "#9fe0b4");
  });
  const { x, y } = points.at(-1);
  placed(pen, { x, y: y + 6, size: 0.55 }, () => lotus(pen, THRIVING));
}

export function voteArc(pen, route, flown) {
  const points = bow(route, flown);
  if (points.length < 2) return;
  line(pen, through(points), "#10163f", 4.2);
  line(pen, through(points), CREAM, 1.8);
  placed(pen, points.at(-1), () => shape(pen, "M7 0L-6 -5.5L-3 0L-6 5.5Z", CREAM, INK));
}

export function flame(pen, flicker) {
  const tongue =
    "M0 0C-11 0 -13 -11 -8 -19Q-7 -14 -4 -13C-7 -22 -1 -26 1 -35C3 -27 8 -24 6 -15Q9 -17 9.5 -21C14 -11 11 0 0 0Z";
  placed(pen, { turn: flicker * 0.12, size: 1 + flicker * 0.08 }, () => {
    shape(
      pen,
      tongue,
      wash(pen, [0, 0, 0, -35], ["#f59a2e", TERRACOTTA, "#b8281a"]),
      PALE_GOLD,
      0.7,
    );
    placed(pen, { y: -1.5, size: 0.5, flip: true }, () => shape(pen, tongue, "#ffe9a3"));
  });
}

const TAGS = {
  catch: { ground: CREAM, colour: "#18246b", edge: DARK_GOLD },
  loss: { ground: "#b83a17", colour: "#ffffff", edge: PALE_GOLD },
  gift: { ground: "#1f7a52", colour: "#ffffff", edge: CREAM },
  word: { ground: "#18246b", colour: CREAM, edge: PALE_GOLD },
  breach: { ground: "#b83a17", colour: "#ffffff", edge: PALE_GOLD },
  votes: { ground: INK, colour: CREAM, edge: PALE_GOLD },
};

export function tag(pen, kind, text, size, emblem) {
  const { ground, colour, edge } = TAGS[kind];
  const icon = kind === "catch" ? size * 1.25 : 0;
  const width = widthOf(pen, text, size, "bold") + icon;
  shape(pen, cartouche(width, size * 1.3), ground, edge, 0.9);
  words(pen, text, { x: icon / 2, y: 0.8, size, colour, style: "bold" });
  placed(pen, { x: (icon - width) / 2 - 1, size: icon / 25 }, () => emblem(pen));
}
