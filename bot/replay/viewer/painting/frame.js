// The border: a lotus vine on lac red, between beaded bands of gold.

import { CREAM, DARK_GOLD, GOLD, LAC, PALE_GOLD, cartouche, dot, line, oval } from "./brush.js";
import { placed, shape, wash, wheel, widthOf, words } from "./brush.js";
import { THRIVING } from "./palette.js";
import { lotus, petal } from "./plants.js";

const GILT = [GOLD, PALE_GOLD, "#c28f2e", PALE_GOLD, GOLD, "#c28f2e", PALE_GOLD];

export function frame(pen, { width, height, border }) {
  const ring = (inset) => {
    const path = new Path2D();
    path.rect(inset, inset, width - 2 * inset, height - 2 * inset);
    return path;
  };
  const gilt = wash(pen, [0, 0, width, height], GILT);
  pen.save();
  pen.lineJoin = "miter";
  line(pen, ring(border + 1), "#00000040", 5);
  line(pen, ring(border / 2), gilt, border + 1);
  line(pen, ring(border / 2 - 1), LAC, border - 11);
  for (const inset of [4.5, border - 6.5, border]) line(pen, ring(inset), DARK_GOLD, 0.6);
  pen.restore();
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  corners.forEach(([x, y], side) =>
    placed(pen, { x, y, turn: (side * Math.PI) / 2 }, () =>
      vine(pen, side % 2 ? height : width, border),
    ),
  );
  corners.forEach(([x, y], side) =>
    placed(pen, { x, y, turn: (side * Math.PI) / 2 }, () => cornerpiece(pen, border)),
  );
}

function vine(pen, length, border) {
  const run = length - 2 * border;
  const repeats = Math.max(1, Math.round(run / 46));
  const size = run / repeats / 46;
  for (let place = 0; place < repeats; place++) {
    placed(pen, { x: border + (place + 0.5) * 46 * size, y: border / 2 - 1, size }, () => {
      for (const flip of [false, true]) {
        placed(pen, { flip }, () => {
          line(pen, "M0 6.5C10 9 13 3 15 -1S20 -6.5 23 -6.5M13 3C17 7 20 6 19.5 4", GOLD, 0.8);
          shape(pen, "M15 -1Q10 -3 10.5 -8Q16 -6 15 -1Z", "#5fae5c", PALE_GOLD, 0.4);
        });
      }
      placed(pen, { y: 5, size: 0.43 }, () => lotus(pen, THRIVING));
      placed(pen, { x: 23, y: -0.5 }, () => {
        wheel(pen, 6, () => dot(pen, 0, -2.2, 1.15, CREAM));
        dot(pen, 0, 0, 1.1, GOLD);
      });
    });
  }
  for (let x = border; x < length - border; x += 5) dot(pen, x + 2, border - 3.2, 1.25, LAC);
}

function cornerpiece(pen, border) {
  placed(pen, { x: border / 2 + 2, y: border / 2 + 2 }, () => {
    shape(pen, "M-17 -17H17V17H-17Z", GOLD, DARK_GOLD);
    shape(pen, "M-14 -14H14V14H-14Z", "#18246b", DARK_GOLD);
    for (const offset of [0.5, 0]) {
      wheel(pen, 8, () => placed(pen, { size: 0.49 }, () => petal(pen, THRIVING)), offset);
    }
    shape(pen, oval(0, 0, 3.4), GOLD, DARK_GOLD);
  });
}

/** Words on a plate let into the top of the border. */
export function inscription(pen, { width, border, legible }, text) {
  const size = legible(16, 11.5);
  const plate = size + 10;
  const room = Math.min(width - 160, Math.max(110, widthOf(pen, text, size, "bold") + 12));
  placed(pen, { x: width / 2, y: Math.max(border / 2, plate / 2 + 2) }, () => {
    shape(pen, cartouche(room + 4, plate + 4), GOLD, DARK_GOLD);
    shape(pen, cartouche(room, plate - 1), CREAM, DARK_GOLD, 0.6);
    words(pen, text, { y: 1, size, colour: LAC, style: "bold", widest: room });
  });
}
