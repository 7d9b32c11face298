// What a seat owns: a pier, a warehouse with its portrait, and a boat.

import { CREAM, DARK_GOLD, GOLD, INK, LAC, PALE_GOLD, cartouche, dot, line } from "./brush.js";
import { oval, placed, shape, wash, wheel, widthOf, words } from "./brush.js";
import { offshore } from "./layout.js";

const WOOD = "#b9763a";
const DARK_WOOD = "#4a2612";

export function pier(pen, { edge, pierEnd }, size) {
  const start = offshore(edge, -18);
  const length = Math.hypot(pierEnd.x - start.x, pierEnd.y - start.y) / size;
  placed(pen, { ...start, turn: Math.atan2(-edge.outY, -edge.outX), size }, () => {
    for (let along = length; along > 0; along -= 4.5) {
      placed(pen, { x: along }, () => shape(pen, "M-4.5 -7H0V7H-4.5Z", WOOD, DARK_WOOD, 0.6));
    }
    for (let along = length - 2; along > 12; along -= 18) {
      for (const y of [-7.5, 7.5]) shape(pen, oval(along, y, 2.2), GOLD, DARK_WOOD, 0.7);
    }
  });
}

export function steppingStones(pen, { edge }, size) {
  for (const [step, along] of [6, 17, 28].entries()) {
    const { x, y } = offshore(edge, along * size);
    shape(pen, oval(x + (step % 2 ? 2 : -2), y, 6.5 * size, 4.5 * size), "#ecd9b0", DARK_GOLD, 0.6);
  }
}

/** A domed pavilion. The portrait hangs at its origin. */
export function warehouse(pen, colour) {
  const marble = wash(pen, [-28, 0, 28, 0], ["#e8d5b0", "#fffaf0", "#fffaf0", "#e0c9a0"]);
  shape(pen, oval(0, 27, 38, 7), "#00000040");
  for (const x of [-23, 23]) {
    placed(pen, { x, y: -25, size: 0.38 }, () => dome(pen, marble));
  }
  placed(pen, { y: -25 }, () => dome(pen, colour));
  shape(pen, "M-28 -20H28V24H-28Z", marble, DARK_WOOD);
  shape(pen, "M-22 24V-9Q-22 -19 -12 -19H12Q22 -19 22 -9V24Z", LAC, DARK_GOLD);
  line(pen, "M-25 -17V22M25 -17V22", GOLD, 1.1);
  shape(pen, "M-29 -26H29L35 -19H-35Z", marble, DARK_WOOD);
  for (let x = -30; x <= 30; x += 5) dot(pen, x, -21.6, 1.1, colour);
  shape(pen, "M-32 22H32V28H-32Z", marble, DARK_WOOD);
}

function dome(pen, colour) {
  const bulb = "M-16 0C-23 -12 -8 -16 0 -23C8 -16 23 -12 16 0Z";
  line(pen, "M0 -22V-31", GOLD, 1.3);
  shape(pen, oval(0, -25.5, 2.1), GOLD, DARK_GOLD, 0.5);
  shape(pen, bulb, colour);
  shape(pen, bulb, wash(pen, [-18, 0, 18, 0], ["#ffffff55", "#ffffff00", "#00000040"]), DARK_WOOD);
  line(
    pen,
    "M-10 0C-15 -11 -4 -16 0 -22C4 -16 15 -11 10 0M-3.5 0Q-5 -12 0 -22Q5 -12 3.5 0",
    PALE_GOLD,
    0.6,
  );
}

export function portrait(pen, face, radius) {
  pen.save();
  pen.clip(oval(0, 0, radius));
  pen.drawImage(
    face.strip,
    face.left,
    0,
    face.size,
    face.size,
    -radius,
    -radius,
    2 * radius,
    2 * radius,
  );
  pen.restore();
  line(pen, oval(0, 0, radius), GOLD, radius / 14);
}

export function halo(pen, radius, turn) {
  placed(pen, { turn }, () =>
    wheel(pen, 24, () =>
      placed(pen, { y: -radius }, () =>
        shape(pen, "M-3.2 1L0 -9L3.2 1Z", PALE_GOLD, DARK_GOLD, 0.5),
      ),
    ),
  );
}

export function bars(pen) {
  shape(pen, "M-22 22V-19H22V22Z", "#1a1210a0");
  line(
    pen,
    "M-16 -19V22M-8 -19V22M0 -19V22M8 -19V22M16 -19V22M-22 -8H22M-22 12H22",
    "#c9c2b4",
    1.5,
  );
}

/** Up to three baskets a side, as the warehouse fills. */
export function baskets(pen, count, produce) {
  const spots = [
    [38, 27],
    [-38, 27],
    [38, 15],
    [-38, 15],
    [38, 3],
    [-38, 3],
  ];
  for (const [x, y] of spots.slice(0, count)) {
    placed(pen, { x, y, flip: x < 0 }, () => {
      for (const turn of [-2.1, -1.1]) {
        placed(pen, { x: (turn + 1.6) * 5, y: -9, turn, size: 0.5 }, () => produce(pen));
      }
      shape(pen, "M-7.5 -8H7.5Q7 0 4 0H-4Q-7 0 -7.5 -8Z", "#dba455", DARK_WOOD, 0.6);
      line(pen, "M-7 -5.3H7M-6 -2.6H6M-3.5 -8L-2.5 0M0 -8V0M3.5 -8L2.5 0", DARK_WOOD, 0.35);
    });
  }
}

/** A seat's name and what it holds, kept inside the border. */
export function nameplate(pen, layout, { x, y }, name, holding) {
  const size = layout.legible(
    13 * Math.min(1, layout.size * 1.08),
    layout.seats.length > 10 ? 9 : 10.5,
  );
  const gap = holding ? size * 0.4 : 0;
  const nameWidth = Math.min(widthOf(pen, name, size), size * 5.6);
  const holdingWidth = widthOf(pen, holding, size, "bold");
  const width = nameWidth + gap + holdingWidth;
  const margin = width / 2 + size;
  // On a small cloth the stock's plate rises out of the border.
  const lowest = layout.height - layout.legible(14, 10.5) - 14 - size * 0.7;
  const spot = {
    x: Math.min(layout.width - margin, Math.max(margin, x)),
    y: Math.min(lowest, y + size * 0.55),
  };
  placed(pen, spot, () => {
    shape(pen, cartouche(width + 2, size * 1.35), CREAM, DARK_GOLD, 0.9);
    words(pen, name, { x: (nameWidth - width) / 2, y: 0.8, size, colour: INK, widest: nameWidth });
    words(pen, holding, {
      x: (width - holdingWidth) / 2,
      y: 0.8,
      size,
      colour: LAC,
      style: "bold",
    });
  });
}

/** A swan-prowed boat, facing right. `stroke` is the angle of its oar. */
export function boat(pen, colour, stroke) {
  line(pen, "M-24 9Q-16 12 -8 9.5T8 9.5T24 9", "#cfdcff90", 0.8);
  line(pen, "M3 0V-31", PALE_GOLD, 1.1);
  shape(pen, "M3.5 -30C14 -24 18 -14 17 -6Q10 -9 3.5 -6Z", colour, CREAM, 0.8);
  line(pen, "M4 -21Q9 -22 13 -20M4 -13Q10 -15 16 -12.5", CREAM, 0.7);
  shape(pen, "M3 -31L-5 -29L3 -27Z", CREAM);
  placed(pen, { x: -9, turn: stroke * 0.35 }, () => {
    shape(pen, "M-4.5 1Q-5 -10 0 -10Q5 -10 4.5 1Z", CREAM, INK, 0.5);
    dot(pen, 0.3, -12.5, 3.1, "#b9794a");
    shape(pen, "M-3.5 -12.5Q-4.5 -18.5 0.5 -18Q4.5 -17.5 3.6 -13.8Z", colour, INK, 0.4);
  });
  const hull =
    "M-27 -11C-22 -2 -14 -2 0 -2S19 -2 21 -7C22 -10 19 -12 21.5 -15Q25 -17.5 27 -14" +
    "L31 -12.5L25.5 -11.5C28 -2 20 8 2 8S-25 4 -27 -11Z";
  shape(pen, hull, wash(pen, [0, -8, 0, 8], [PALE_GOLD, GOLD, "#b0701f"]), DARK_WOOD, 0.7);
  line(pen, "M-20 -0.5Q-12 3.2 1 3.2T21 -0.5", LAC, 2.6);
  for (const x of [-12, -6, 0, 6, 12]) dot(pen, x, 3.1 - (x * x) / 170, 0.75, CREAM);
  dot(pen, 24.6, -14, 0.7, INK);
  placed(pen, { x: -7, y: -5, turn: 0.45 + stroke }, () => {
    line(pen, "M0 -3V13", CREAM, 1.1);
    shape(pen, oval(0, 16, 1.9, 4.4), CREAM, DARK_WOOD, 0.4);
  });
}

/** A cast net, seen spread on the water. */
export function net(pen) {
  pen.scale(1, 0.5);
  for (const radius of [12, 21, 29]) line(pen, oval(0, 0, radius), "#fbf2dc70", 0.7);
  wheel(pen, 18, () => {
    line(pen, "M0 0V-36M-6.3 -35.5Q0 -33 6.3 -35.5", "#fbf2dc90", 0.7);
    dot(pen, 0, -36, 1.5, PALE_GOLD);
  });
}
