// Lotus, banana and the trees of the far bank. Each grows up from the origin.

import { GOLD, TAU, dot, glow, line, oval, placed, shape, through, wash, wheel } from "./brush.js";

const PETAL = "M0 0C-9.5 -6 -8.5 -18 0 -27C8.5 -18 9.5 -6 0 0Z";
const PETAL_VEINS = "M0 -8V-24M-2.5 -8Q-4.5 -15 -1 -23M2.5 -8Q4.5 -15 1 -23";
const SMALL_LEAF = "M0 0Q-3 -5 0 -10Q3 -5 0 0Z";

export function petal(pen, season, width = 0.5) {
  shape(pen, PETAL, wash(pen, [0, -2, 0, -27], season.petal), season.petalLine, width);
  placed(pen, { alpha: 0.35 }, () => line(pen, PETAL_VEINS, season.petalLine, width * 0.7));
}

export function lotus(pen, season) {
  const pairs = [
    [0.28, 1],
    [1.75, 0.8],
    [0.85, 0.98],
    [1.3, 0.92],
    [0.52, 0.88],
  ];
  for (const [turn, size] of pairs) {
    for (const side of [-1, 1]) placed(pen, { turn: side * turn, size }, () => petal(pen, season));
  }
  placed(pen, { size: 0.86 }, () => petal(pen, season));
  shape(pen, "M-6 0Q0 -4 6 0Q0 6 -6 0Z", season.pad[1], season.leafLine, 0.5);
}

export function bud(pen, season) {
  for (const turn of [-0.16, 0.16, 0]) placed(pen, { turn, size: 0.66 }, () => petal(pen, season));
  shape(
    pen,
    "M0 2Q-7 -1 -6 -8Q-2 -5 0 -2Q2 -5 6 -8Q7 -1 0 2Z",
    season.pad[1],
    season.leafLine,
    0.4,
  );
}

/** What is left of a lotus: a bowed stalk, a seed head and a last petal. */
export function witheredLotus(pen, season) {
  line(pen, "M0 20C-3 2 -4 -20 6 -20Q13 -20 14 -11", season.pad[0], 1.5);
  placed(pen, { x: 14, y: -11 }, () => {
    for (const turn of [2.5, 3.9]) placed(pen, { turn, size: 0.6 }, () => petal(pen, season));
    shape(pen, "M0 -1Q-6 3 -7 10Q0 14 7 10Q6 3 0 -1Z", season.pad[1], season.leafLine, 0.6);
    for (const x of [-3.5, 0, 3.5]) dot(pen, x, 9.5, 1, season.leafLine);
  });
}

export function pad(pen, season) {
  const rim = Array.from({ length: 67 }, (_, step) => {
    const angle = 0.14 + (step * (TAU - 0.28)) / 66;
    const radius = 19 + (season.sick ? 3 : 1.3) * Math.abs(Math.sin(step * (Math.PI / 6)));
    return { x: radius * Math.sin(angle), y: radius * Math.cos(angle) };
  });
  const leaf = through([{ x: 0, y: 3 }, ...rim], true);
  shape(pen, leaf, glow(pen, 0, 21, season.pad), season.leafLine, 0.8);
  placed(pen, { alpha: 0.75 }, () =>
    wheel(pen, 11, () => line(pen, "M0 -2V-18M0 -11L-2.6 -17M0 -11L2.6 -17", season.vein, 0.45)),
  );
  dot(pen, 0, 0, 1.8, season.vein);
}

function bananaLeaf(pen, season, length, bend, [light, dark]) {
  const [spine, left, right] = [[], [], []];
  let [x, y] = [0, 0];
  for (let step = 0; step <= 36; step++) {
    const along = step / 36;
    const angle = bend * along ** 1.7;
    const blade = Math.sin(Math.PI * Math.max(0, (along - 0.12) / 0.88)) ** 0.55 || 0;
    const torn = (every) => (step % (season.sick ? 4 : every) === every % 4 && step > 9 ? 0.45 : 1);
    const edge = (half) => ({ x: x + half * Math.cos(angle), y: y + half * Math.sin(angle) });
    spine.push({ x, y });
    left.push(edge(-length * 0.135 * blade * torn(13)));
    right.push(edge(length * 0.135 * blade * torn(19)));
    x += (length / 36) * Math.sin(angle);
    y -= (length / 36) * Math.cos(angle);
  }
  for (const [edge, colour] of [
    [left, light],
    [right, dark],
  ]) {
    shape(pen, through([...edge, ...[...spine].reverse()], true), colour, season.leafLine, 0.7);
    const veins = new Path2D();
    for (let step = 5; step < 35; step++) veins.addPath(through([spine[step - 1], edge[step + 1]]));
    placed(pen, { alpha: 0.33 }, () => line(pen, veins, season.leafLine, 0.45));
  }
  line(pen, through(spine), season.vein, 1.2);
}

export function banana(pen, season, chance) {
  const stem = wash(pen, [-6, 0, 6, 0], [season.youngLeaf[0], season.leaf[1]]);
  shape(pen, "M-6.5 0Q-5 -30 -3 -58H3Q5 -30 6.5 0Z", stem, season.leafLine);
  line(pen, "M-6 -6Q0 -14 4 -32M-4.5 -26Q0 -34 3 -50M6 -3Q2 -9 -1 -12", season.leafLine, 0.45);
  const droop = season.sick ? 1.7 : 1;
  const leaves = [
    [0.95, 1.5, 66],
    [0.55, 1.15, 80],
    [0.2, 0.7, 88],
  ];
  leaves.forEach(([turn, bend, length], rank) => {
    for (const flip of [false, true]) {
      const colours = (rank + flip) % 2 ? season.youngLeaf : season.leaf;
      placed(pen, { y: -52, flip }, () =>
        placed(pen, { turn: turn * droop + chance(-0.08, 0.08) }, () =>
          bananaLeaf(pen, season, length * chance(0.92, 1.05), bend * droop, colours),
        ),
      );
    }
  });
  placed(pen, { y: -50 }, () => bananaLeaf(pen, season, 66, 0.15 * droop, season.youngLeaf));
  if (season.sick) return;
  line(pen, "M0 -53Q13 -58 14 -36", season.youngLeaf[1], 1.8);
  placed(pen, { x: 14, y: -38, turn: Math.PI, size: 0.6 }, () =>
    shape(pen, PETAL, wash(pen, [0, 0, 0, -27], ["#d6406f", "#6d1230"]), season.leafLine),
  );
}

/** A round crown, filled with rosettes of leaves. */
export function tree(pen, season, [shade, leaf, fruit], chance) {
  shape(pen, "M-4 0Q-2 -12 -3 -26H3Q2 -12 4 0Z", "#5a3720", season.leafLine);
  placed(pen, { y: -46 }, () => {
    shape(pen, oval(0, 0, 32), shade, GOLD, 0.5);
    for (const [count, radius] of [
      [13, 26],
      [7, 14],
      [1, 0],
    ]) {
      const rosette = () => {
        if (chance() < 0.45 && season.sick) return;
        wheel(pen, 8, () =>
          placed(pen, { size: 0.82 }, () => shape(pen, SMALL_LEAF, leaf, shade, 0.6)),
        );
        dot(pen, 0, 0, 1.9, fruit);
      };
      wheel(pen, count, () => placed(pen, { y: -radius }, rosette), chance());
    }
  });
}

export function sprig(pen, season, blossom) {
  for (const turn of [-1, -0.5, 0.5, 1]) {
    placed(pen, { turn, size: 0.75 }, () => shape(pen, SMALL_LEAF, season.grass));
  }
  line(pen, "M0 0V-9", season.grass, 0.7);
  placed(pen, { y: -10 }, () => wheel(pen, 5, () => dot(pen, 0, -1.7, 1.15, blossom)));
}

/** Cut grass, tied at the origin and pointing right. */
export function sheaf(pen, colour) {
  const stalks = "M-9 -3L-2 -1L9 -7L4 -2L12 -3L5 0L12 3L4 2L9 7L-2 1L-9 3Z";
  shape(pen, stalks, colour, "#1c4a1c", 0.5);
  line(pen, "M-2.5 -1.8V1.8", "#b83a17", 1.6);
}

const BLADES =
  "M-6 0Q-7 -7 -13 -11Q-5 -9 -3.5 -2Q-4 -12 -7 -18Q-1 -12 -0.8 -3Q-1 -14 1 -22Q2 -12 1.6 -3" +
  "Q3 -12 8 -17Q4.5 -9 4 -2Q7 -8 13 -10Q7 -6 6 0Z";
const FLOWERS = [-7, 1, 8].map((x, place) => ({ x, y: place === 1 ? -22 : -17 }));
const CORONETS = FLOWERS.flatMap(({ x, y }) =>
  [0, 1, 2, 3, 4].map((step) => {
    const angle = (step * TAU) / 5;
    return `M${x + 2.1 * Math.sin(angle)} ${y - 2.1 * Math.cos(angle)}h0.01`;
  }),
).join("");
const HEARTS = FLOWERS.map(({ x, y }) => `M${x} ${y}h0.01`).join("");

/** A clump of grass, in flower if it is given a `blossom`. */
export function clump(pen, colour, blossom) {
  shape(pen, BLADES, colour, "#12381c", 0.5);
  if (!blossom) return;
  line(pen, CORONETS, blossom, 2.9);
  line(pen, HEARTS, "#a8321a", 1.9);
}
