// Birds and fish. Birds stand on the origin; all face right.

import { CREAM, GOLD, INK, PALE_GOLD, dot, line, oval, placed, shape, wash } from "./brush.js";

function feather(pen, length) {
  placed(pen, { y: -length }, () => {
    const green = wash(pen, [0, -7, 0, 24], ["#6fc06a", "#0f6b55"]);
    shape(pen, "M0 26Q-8 6 -5.5 -2Q0 -11 5.5 -2Q8 6 0 26Z", green, "#06301f", 0.5);
    line(pen, "M0 5V24", PALE_GOLD, 0.4);
    shape(pen, oval(0, 0, 3.7, 4.7), GOLD);
    shape(pen, oval(0, 0.5, 2.6, 3.2), "#35c4c9");
    dot(pen, 0, 1, 1.7, "#141b6b");
  });
}

export function peacock(pen) {
  shape(pen, "M-56 -11A57 57 0 1 1 56 -11Z", "#07261f", GOLD, 0.8);
  for (const [count, length] of [
    [19, 50],
    [14, 38],
    [9, 25],
  ]) {
    for (let place = 0; place < count; place++) {
      const turn = (place / (count - 1) - 0.5) * 3.5;
      placed(pen, { y: -21, turn }, () => feather(pen, length));
    }
  }
  line(pen, "M-2 -12L-3 0L-7 1M-3 0L1 1M4 -12L5 0L1 1M5 0L9 1", PALE_GOLD, 1.1);
  const body =
    "M-13 -19C-12 -29 -2 -28 1 -33C3 -38 -3 -44 0 -50C2 -54 8 -54 9.5 -49.5L7 -46.5" +
    "C5 -42 13 -35 13 -25C13 -14 4 -9 -3 -10C-9 -11 -13 -14 -13 -19Z";
  shape(pen, body, wash(pen, [0, -54, 0, -10], ["#2a8fe8", "#1749c4", "#10257f"]), PALE_GOLD, 0.7);
  shape(pen, "M5 -23C0 -29 -12 -26 -18 -13C-8 -12 3 -13 5 -23Z", "#e9c488", INK, 0.5);
  line(pen, "M1 -23Q-2 -17 -7 -15M-3 -24Q-6 -18 -11 -15M-7 -23Q-10 -18 -14 -15", "#9a4a22", 0.8);
  shape(pen, "M9 -50.5L15 -47.5L7.5 -47Z", PALE_GOLD, INK, 0.3);
  shape(pen, oval(5.4, -49.6, 2.1, 1.2), CREAM);
  dot(pen, 5.7, -49.6, 0.85, INK);
  for (const turn of [-0.6, -0.2, 0.2]) {
    placed(pen, { x: 3.5, y: -53, turn }, () => {
      line(pen, "M0 0V-6", CREAM, 0.5);
      shape(pen, oval(0, -7, 1.3), "#2a8fe8", CREAM, 0.5);
    });
  }
}

const CRANE_NECKS = {
  calling: { path: "M9 -43C22 -48 8 -62 13 -76", x: 13.5, y: -77, turn: -0.75 },
  stooping: { path: "M9 -43C18 -48 15 -62 24 -62Q29 -62 31 -56", x: 31, y: -55.5, turn: 0.9 },
};

export function crane(pen, pose) {
  const neck = CRANE_NECKS[pose];
  line(pen, "M-2 -32L-4 -16L-2 0L3 1M-2 0L-6 1M3 -32L7 -17L5 0L10 1", "#ef8f8f", 1.2);
  line(pen, neck.path, INK, 5.2);
  const body = "M15 -42C10 -53 -12 -52 -22 -36L-28 -24L-20 -28L-21 -22C-8 -31 13 -27 15 -42Z";
  shape(pen, body, wash(pen, [0, -50, 0, -24], ["#ffffff", "#d4d8e2"]), INK, 0.6);
  line(pen, neck.path, "#ffffff", 4);
  const wing = "M8 -43C7 -33 -8 -32 -22 -29M3 -42Q-4 -36 -19 -33M-2 -44Q-8 -39 -17 -37";
  line(pen, wing, "#7d8499", 0.6);
  placed(pen, neck, () => {
    shape(pen, "M2.5 -1.4L15 0.3L2.5 1.5Z", PALE_GOLD, INK, 0.4);
    shape(pen, oval(0, 0, 4.2, 3), "#d8322f", INK, 0.4);
    dot(pen, 1.2, -0.5, 0.8, INK);
  });
}

/** `sway` is the angle of its tail. */
export function fish(pen, colour, sway = 0, outline = null) {
  placed(pen, { x: -6, turn: sway }, () =>
    shape(pen, "M1.5 0Q-3 -1 -7 -4.6Q-5 0 -7 4.6Q-3 1 1.5 0Z", colour, outline, 0.6),
  );
  const body =
    "M10 0Q7 -4 2.5 -3.8L-2 -6.2L-1.5 -3.2Q-5 -2 -7 0Q-5 2 -1.5 3.2L-2 6.2L2.5 3.8Q7 4 10 0Z";
  shape(pen, body, colour, outline, 0.6);
  line(pen, "M5 -2.8Q3.4 0 5 2.8M1.5 -2.2Q0 0 1.5 2.2M-1.8 -1.6Q-3 0 -1.8 1.6", "#5a2a1480", 0.55);
  dot(pen, 7, -0.7, 0.8, INK);
}

export function fishBones(pen, colour) {
  const ribs = "M-9 0H5M2 -4.5Q4 0 2 4.5M-1.5 -4Q0.5 0 -1.5 4M-5 -3Q-3.5 0 -5 3";
  line(pen, ribs, colour, 0.9);
  shape(pen, "M5 -4Q10 -3 12 0Q10 3 5 4ZM-8 0L-13 -4L-11.5 0L-13 4Z", colour);
  dot(pen, 7.8, -0.8, 1, INK);
}

const HIDE = "#fffaf0";

/** A white cow under a cloth of that `colour`. She walks by `stroke`, and grazes when `busy`. */
export function cow(pen, colour, { stroke, busy, phase }) {
  shape(pen, oval(0, 0, 24, 3.5), "#00000030");
  [-12, 9, -16, 13].forEach((x, leg) =>
    placed(pen, { x, y: -17, turn: (leg % 3 ? 0.6 : -0.6) * stroke }, () => {
      shape(pen, "M-3.2 -3L-1.6 15H1.6L3.2 -3Z", leg < 2 ? "#ddd2bd" : HIDE, INK, 0.5);
      shape(pen, "M-2.1 11H2.1L1.7 15H-1.7Z", "#e2582b");
      shape(pen, "M-1.7 15H1.7L2.4 17H-1.9Z", INK);
    }),
  );
  placed(pen, { x: -19, y: -28, turn: 0.2 + 0.12 * Math.sin(phase) }, () => {
    line(pen, "M1 0Q-2 3 -1 16", HIDE, 1.4);
    shape(pen, "M-1 14Q-4 20 -1 23Q2 20 -1 14Z", "#e2582b", INK, 0.4);
  });
  const body =
    "M-20 -24C-20 -32 -12 -32 -4 -30.5H4C5 -38 13 -38 14 -31C21 -28 20 -16 14 -14" +
    "C6 -11 -8 -10.5 -15 -14Q-20 -17 -20 -24Z";
  shape(pen, body, wash(pen, [0, -34, 0, -11], [HIDE, HIDE, "#e6dac2"]), INK, 0.6);
  shape(pen, "M-12 -31.3Q-4 -30.2 3 -31V-19Q-4.5 -15 -12 -19Z", colour, GOLD, 1.2);
  for (const y of [-27, -22]) for (const x of [-8.5, -4.5, -0.5]) dot(pen, x, y, 0.9, CREAM);
  placed(pen, { x: 13, y: -23, turn: busy * (1.05 + 0.07 * Math.sin(phase * 4)) }, () => {
    const head = "M-1 -8Q5 -10 8 -14Q13 -16 15 -12L21 -6Q21 -2 17 -2.5L11 -4Q8 5 1 7";
    line(pen, "M9 -14Q5 -19 8 -24M12 -14.5Q15 -19 12.5 -24", GOLD, 1.7);
    shape(pen, head, HIDE, INK, 0.6);
    shape(pen, "M9 -12Q4 -14 1 -11.5Q5 -8.5 9 -11Z", "#f5b9c4", INK, 0.4);
    line(pen, "M3 -8.5Q4 -1 8 1.5", colour, 2);
    shape(pen, oval(8.5, 3.5, 1.9), GOLD, INK, 0.4);
    shape(pen, oval(13.2, -10, 1.5, 0.9), INK);
    dot(pen, 19, -5, 0.6, INK);
  });
}
