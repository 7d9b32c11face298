// What Werewolf adds to the painting: role cards, the vote board and the wolves.

import { CREAM, DARK_GOLD, GOLD, INK, LAC, PALE_GOLD, dot, line } from "../painting/brush.js";
import { oval, placed, shape, wash, wheel, words } from "../painting/brush.js";
import { portrait } from "../painting/harbour.js";
import emblems from "./emblems.json" with { type: "json" };

const MIRROR = new DOMMatrix([-1, 0, 0, 1, 0, 0]);

/** On a disc of radius 50. */
function emblem(pen, role) {
  shape(pen, oval(0, 0, 51), emblems[role].ground, GOLD, 2.5);
  for (const [fill, half] of emblems[role].halves) {
    const both = new Path2D(half);
    both.addPath(new Path2D(half), MIRROR);
    shape(pen, both, fill, INK, 1);
  }
}

function sheet(width, height) {
  const path = new Path2D();
  path.roundRect(-width / 2, -height / 2, width, height, 9);
  return path;
}

function mounted(pen, width, height, ground) {
  placed(pen, { y: 5 }, () => shape(pen, sheet(width + 6, height + 4), "#05082a55"));
  shape(pen, sheet(width, height), GOLD, DARK_GOLD, 1.2);
  shape(pen, sheet(width - 12, height - 12), ground, DARK_GOLD, 1);
}

/** 132 by 184, and face down if there is no `role`. One with a `name` is large enough to read. */
export function roleCard(pen, role, name = "") {
  mounted(pen, 132, 184, role ? (name ? CREAM : emblems[role].ground) : "#18246b");
  if (!role) {
    wheel(pen, 16, () => shape(pen, "M-7 -40L0 -55L7 -40Z", GOLD));
    shape(pen, oval(0, 0, 41), LAC, GOLD, 3);
    return words(pen, "?", { y: 5, size: 68, colour: PALE_GOLD, style: "bold" });
  }
  placed(pen, { size: name ? 1 : 1.14 }, () => emblem(pen, role));
  if (!name) return [-71, 71].forEach((y) => dot(pen, 0, y, 6, GOLD));
  words(pen, name, { y: -68, size: 19, colour: INK, widest: 110 });
  const colour = emblems[role].ground;
  words(pen, role.toUpperCase(), { y: 70, size: 16, colour, style: "bold", widest: 110 });
}

export function numberBadge(pen, seat, size) {
  shape(pen, oval(0, 0, size * 0.72), LAC, PALE_GOLD, size / 12);
  words(pen, seat + 1, { y: size * 0.06, size, colour: CREAM, style: "bold" });
}

/** A row for each of the accused, with the faces of those who voted against them. */
export function voteBoard(pen, { tally, abstaining, names, faces }) {
  const rows = abstaining.length ? [...tally, { seat: null, voters: abstaining }] : tally;
  const [width, row] = [280, 52];
  const height = 52 + row * rows.length;
  placed(pen, { size: Math.min(1, 300 / height) }, () => {
    mounted(pen, width, height, CREAM);
    pen.translate(-width / 2, -height / 2);
    words(pen, "The vote", { x: width / 2, y: 26, size: 20, colour: LAC, style: "bold" });
    rows.forEach(({ seat, voters }, place) =>
      placed(pen, { y: 44 + row * (place + 0.5) }, () => {
        const leads = seat !== null && voters.length === tally[0].voters.length;
        if (leads) shape(pen, "M7 -26H273V26H7Z", "#e2582b30");
        line(pen, "M7 -26H273", GOLD, 1);
        const name = names[seat] ?? "Abstain";
        if (seat !== null) placed(pen, { x: 35 }, () => portrait(pen, faces[seat], 21));
        words(pen, name, { x: 93, size: 18, colour: INK, widest: 64 });
        const step = Math.min(29, 80 / (voters.length - 1));
        voters.forEach((voter, nth) =>
          placed(pen, { x: 144 + step * nth }, () => portrait(pen, faces[voter], 13.5)),
        );
        const colour = leads ? LAC : INK;
        words(pen, voters.length, { x: 255, y: 1, size: 28, colour, style: "bold" });
      }),
    );
  });
}

const WOLF =
  "M-34 0C-54 3 -70 -8 -72 -30C-62 -16 -52 -13 -41 -16C-43 -40 -27 -56 -15 -69L-21 -69L-11 -83" +
  "L-17 -85L-7 -95L-23 -103L-3 -109C4 -116 12 -120 23 -137L28 -132L21 -118L33 -126" +
  "C31 -113 24 -105 24 -96L30 -85L25 -86L29 -71L24 -73C24 -56 19 -40 20 -8Q30 -6 28 0H10L6 -34" +
  "L-1 -9Q8 -6 6 0Z";
const RUFF = "M22 -108L24 -96L30 -85L25 -86L29 -71L24 -73Q23 -60 20 -48Q4 -76 22 -108Z";
const FUR = "M-30 -26C-24 -46 0 -40 -2 -12M-6 -72l5 -7M0 -62l4 -8M-14 -56l6 -6M-60 -14q8 8 20 7";

/** It sits on the origin and howls to the right. */
export function howlingWolf(pen, breath) {
  shape(pen, WOLF, wash(pen, [0, -137, 0, 0], ["#8f9ac0", "#3b425c"]), PALE_GOLD, 1.3);
  shape(pen, RUFF, "#e6e9f7");
  line(pen, FUR, "#c9d0ee", 1);
  shape(pen, "M-16 -102L-5 -105L-6 -99Z", "#f3b5a8");
  shape(pen, "M3 -107Q5 -113 12 -114Q10 -107 3 -107Z", "#f6c453", INK, 0.7);
  dot(pen, 25, -134, 3, INK);
  placed(pen, { x: 31, y: -133, size: 1 + 0.15 * breath, alpha: 0.7 + 0.3 * breath }, () =>
    line(pen, "M0 -10Q6 -9 8 -3M1 -18Q11 -16 15 -7", PALE_GOLD, 1.2),
  );
}
