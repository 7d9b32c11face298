// The council: a great lotus that opens on the lake, with the speaker at its heart.

import { DARK_GOLD, GOLD, LAC, PALE_GOLD, dot, glow, oval, placed, ramp } from "./brush.js";
import { shape, wheel } from "./brush.js";
import { THRIVING } from "./palette.js";
import { petal } from "./plants.js";

export const BLOOM_RADIUS = 100;
export const HEART_RADIUS = 33;

const SEPALS = { petal: ["#0f5a40", "#3f9655", "#a9d477"], petalLine: PALE_GOLD };
const DEEP = { petal: ["#f9b9cb", "#ee7aa2", "#b81d58"], petalLine: PALE_GOLD };
const PALE = { petal: ["#f6c453", "#fff7ee", "#f7a8c0"], petalLine: "#c2456f" };
const WHORLS = [
  { colours: SEPALS, petals: 32, from: 62, size: 1.4, offset: 0.5 },
  { colours: DEEP, petals: 12, from: 18, size: 3.05, offset: 0 },
  { colours: THRIVING, petals: 12, from: 16, size: 2.65, offset: 0.5 },
  { colours: PALE, petals: 12, from: 16, size: 1.9, offset: 0 },
];

/** `open` runs from 0, nothing, to 1. */
export function bloom(pen, open, clock) {
  placed(pen, { size: open }, () =>
    dot(pen, 0, 0, 150, glow(pen, 70, 150, ["#070b3070", "#070b3000"])),
  );
  WHORLS.forEach(({ colours, petals, from, size, offset }, whorl) => {
    const spread = ramp(open, 0.3 - whorl * 0.1, 1 - whorl * 0.1);
    const turn = (whorl % 2 ? 1 : -1) * (0.035 * Math.sin(clock * 0.5) + (1 - spread) * 0.7);
    placed(pen, { turn, size: spread }, () =>
      wheel(
        pen,
        petals,
        () => placed(pen, { y: -from, size }, () => petal(pen, colours, 0.8 / size)),
        offset,
      ),
    );
  });
  placed(pen, { size: ramp(open, 0, 0.6) }, () => {
    shape(pen, oval(0, 0, HEART_RADIUS + 6), GOLD, DARK_GOLD);
    wheel(pen, 36, () => dot(pen, 0, -HEART_RADIUS - 3.3, 1.2, LAC));
    shape(
      pen,
      oval(0, 0, HEART_RADIUS),
      glow(pen, 0, HEART_RADIUS, ["#f9e7a0", "#c9c95c"]),
      DARK_GOLD,
    );
    for (const [seeds, out] of [
      [1, 0],
      [6, 12],
      [12, 24],
    ]) {
      wheel(pen, seeds, () => shape(pen, oval(0, -out, 3.3), "#4f8a45", PALE_GOLD, 1));
    }
  });
}
