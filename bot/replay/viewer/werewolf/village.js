// The village green by day and by night, with the players' pavilions down both sides.

import {
  CREAM,
  DARK_GOLD,
  GOLD,
  INK,
  LAC,
  PALE_GOLD,
  between,
  dot,
  glow,
} from "../painting/brush.js";
import { line, oval, placed, scatter, shape, wash, wheel } from "../painting/brush.js";
import { peacock } from "../painting/creatures.js";
import { ground, grove, stars } from "../painting/landscape.js";
import { layOut } from "../painting/layout.js";
import { THRIVING } from "../painting/palette.js";
import { banana, petal } from "../painting/plants.js";

const DAY = {
  ...THRIVING,
  sky: ["#e0637a", "#f6b36a", "#fde3a4"],
  ground: ["#2f7a3f", "#3f8a42", "#1f6238"],
  grass: "#8fc45f",
  floor: ["#c9552f", "#9c2f25"],
};
const NIGHT = {
  ...THRIVING,
  dark: true,
  sky: ["#070b30", "#1b2670", "#34489e"],
  floor: ["#2a49a8", "#141f63"],
};
const LEFT_SEATS = 4;
const GREEN_RADIUS = 150;

export const VILLAGE = { seasons: [DAY, NIGHT], layOut: laidOut, landscape, way() {} };

/** `green` places what is painted in the middle. A seat's `inwards` is 1 on the left, or -1. */
function laidOut(pixelsWide, pixelsHigh, seatCount) {
  const cloth = layOut(pixelsWide, pixelsHigh, seatCount);
  const { scale, width, height, border, legible, cramped } = cloth;
  const row = (height - 2 * border - 8) / LEFT_SEATS;
  const size = Math.min(1.55, row / 104);
  const inset = border + Math.max(44 * size, width * 0.085);
  const seats = Array.from({ length: seatCount }, (_, seat) => {
    const left = seat < LEFT_SEATS;
    const place = left ? seat : seat - LEFT_SEATS + 0.5;
    const house = { x: left ? inset : width - inset, y: border + (place + 0.62) * row };
    const card = { x: house.x + (left ? 50 : -50) * size, y: house.y };
    return { house, card, inwards: left ? 1 : -1 };
  });
  const horizon = height * 0.32;
  const room = Math.min(width / 2 - inset - 68 * size, (height - border - horizon) / 2 - 22);
  const green = { x: width / 2, y: (horizon + height - border) / 2 + 4, size: room / GREEN_RADIUS };
  return { scale, width, height, border, legible, cramped, horizon, seats, size, green };
}

function landscape(pen, layout, season) {
  const { width, height, border, horizon, green } = layout;
  pen.fillStyle = wash(pen, [0, border, 0, horizon], season.sky);
  pen.fillRect(0, 0, width, horizon + 1);
  if (season.dark) stars(pen, layout, 0.9);
  const heaven = {
    x: width / 2,
    y: between(border, horizon, 0.53),
    size: (horizon - border) / 165,
  };
  placed(pen, heaven, () => luminary(pen, season));
  ground(pen, layout, season);
  grove(pen, layout, season);
  const chance = scatter(6);
  for (const flip of [false, true]) {
    const x = width / 2 + (flip ? 1 : -1) * green.size * 142;
    placed(pen, { x, y: height - border + 26, size: 0.8, flip }, () => banana(pen, season, chance));
  }
  if (season.dark) {
    pen.fillStyle = wash(pen, [0, horizon - 90, 0, horizon], ["#0a104800", "#0a104899"]);
    pen.fillRect(0, 0, width, height);
  } else {
    const perch = { x: width - border - 56, y: height - border - 4, size: 0.6, flip: true };
    placed(pen, perch, () => peacock(pen));
  }
  placed(pen, green, () => floor(pen, season));
}

/** The sun or the moon, with a face. The moon's eyes are shut. */
function luminary(pen, { dark }) {
  const light = dark ? "#8fa8ff" : "#fff6dc";
  dot(pen, 0, 0, 120, glow(pen, 36, 120, [`${light}bb`, `${light}00`]));
  if (dark) {
    wheel(pen, 48, (ray) => line(pen, ray % 2 ? "M0 -50V-55" : "M0 -50V-61", PALE_GOLD, 1));
  } else {
    wheel(
      pen,
      16,
      () => shape(pen, "M-6 -40Q-7 -52 0 -54Q3 -58 1 -63Q10 -52 6 -40Z", "#e2582b"),
      0.5,
    );
    wheel(pen, 16, () => shape(pen, "M-6 -40L0 -66L6 -40Z", PALE_GOLD, DARK_GOLD));
  }
  shape(pen, oval(0, 0, 45), GOLD, DARK_GOLD);
  wheel(pen, 40, () => dot(pen, 0, -42, 1.2, LAC));
  const skin = dark ? ["#ffffff", "#d5dcf5"] : ["#fff1b8", "#f9b84a"];
  shape(pen, oval(0, 0, 39), glow(pen, 8, 39, skin), DARK_GOLD);
  for (const flip of [false, true]) {
    placed(pen, { flip }, () => {
      line(pen, "M29 -12Q14 -22 4 -11Q2 0 5 9Q3 12 0 12", dark ? "#4a5590" : "#8a4516", 1.2);
      dot(pen, 22, 10, 6.5, "#ee7aa240");
      if (dark) return line(pen, "M8 -5Q17 2 29 -6", "#232b63", 1.8);
      shape(pen, "M8 -4Q16 -13 29 -6Q17 1 8 -4Z", CREAM, INK, 1.1);
      dot(pen, 17, -5.4, 3.1, INK);
    });
  }
  shape(pen, "M-10 19Q-3 17 0 19Q3 17 10 19Q0 29 -10 19Z", "#c2304f");
  dot(pen, 0, -22, 2.4, "#c2304f");
}

/** Where the village meets: a round floor with a pattern in rice flour. */
function floor(pen, { floor: colours, steps, dark }) {
  wheel(pen, 44, () => {
    shape(pen, oval(0, -GREEN_RADIUS + 9, 10.5), dark ? "#b9c2e8" : steps[0], DARK_GOLD, 0.6);
    dot(pen, 0, -GREEN_RADIUS + 4, 1.7, "#d92f6b");
  });
  shape(pen, oval(0, 0, 141), GOLD, DARK_GOLD);
  shape(pen, oval(0, 0, 137), glow(pen, 20, 137, colours), DARK_GOLD);
  wheel(pen, 32, () => placed(pen, { y: -112, size: 0.8 }, () => petal(pen, THRIVING)));
  placed(pen, { alpha: 0.55 }, () => {
    for (const radius of [109, 105, 22]) line(pen, oval(0, 0, radius), CREAM, 0.9);
    wheel(pen, 16, () => {
      line(pen, "M0 -22C-26 -50 -22 -80 0 -103C22 -80 26 -50 0 -22", CREAM, 0.9);
      dot(pen, 0, -84, 2, CREAM);
    });
  });
}
