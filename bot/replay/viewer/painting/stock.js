// The true stock, as a school that circles the lake or as the grass of the meadow.

import {
  CREAM,
  DARK_GOLD,
  GOLD,
  PALE_GOLD,
  TAU,
  between,
  cartouche,
  clamp,
} from "../painting/brush.js";
import { placed, scatter, shape, widthOf, words } from "../painting/brush.js";
import { fish } from "../painting/creatures.js";
import { clump } from "./plants.js";

const FULL_SCHOOL = 110;
const COLOURS = ["#f6c453", "#f4ecd8", "#f39a45", "#f6c453", "#bfe0ea"];

const BLOSSOMS = ["#fbf2dc", "#f6c453", "#f9a9c4", null, "#fbf2dc"];

const FISH = gathered();
const CLUMPS = FISH.map((spot, place) => ({ ...spot, place })).sort(
  (one, other) => one.y - other.y,
);

/** Each fish takes the roomiest of several places, so that any first few fill the ring evenly. */
function gathered() {
  const chance = scatter(8);
  const fishes = [];
  while (fishes.length < FULL_SCHOOL) {
    const places = Array.from({ length: 24 }, () => {
      const [angle, lane] = [chance(0, TAU), chance()];
      const [x, y] = [Math.cos(angle), Math.sin(angle)].map((side) => side * (0.35 + lane));
      const room = Math.min(9, ...fishes.map((other) => Math.hypot(x - other.x, y - other.y)));
      return { angle, lane, x, y, room };
    });
    const roomiest = places.reduce((one, other) => (other.room > one.room ? other : one));
    const colour = COLOURS[fishes.length % COLOURS.length];
    fishes.push({ ...roomiest, colour, size: chance(0.78, 1.08), phase: chance(0, TAU) });
  }
  return fishes;
}

/** `fullness` is the stock over the capacity, and `parted` how far a council has moved it aside. */
export function school(pen, { lake }, { fullness, parted, sickness, clock }) {
  const count = clamp(fullness) * FULL_SCHOOL;
  FISH.slice(0, Math.ceil(count)).forEach(({ angle, lane, size, phase, colour }, place) => {
    const out = between(between(0.17, 0.42, parted), 0.7, lane) + 0.012 * Math.sin(clock + phase);
    const swum = angle + clock * 0.11;
    const [across, down] = [lake.across * out, lake.down * out];
    const spot = {
      x: lake.x + across * Math.cos(swum),
      y: lake.y + down * Math.sin(swum),
      turn: Math.atan2(down * Math.cos(swum), -across * Math.sin(swum)),
      size,
      alpha: clamp(count - place, 0, 0.92),
    };
    const sway = 0.35 * Math.sin(clock * 6 + phase);
    placed(pen, spot, () => fish(pen, sickness > 0.5 ? "#d09a48" : colour, sway));
  });
}

export function sward(pen, { lake }, { fullness, sickness, clock }) {
  const count = clamp(fullness) * FULL_SCHOOL;
  const sick = sickness > 0.5;
  for (const { angle, lane, size, phase, place } of CLUMPS) {
    const out = between(0.1, 0.88, lane);
    const spot = {
      x: lake.x + lake.across * out * Math.cos(angle),
      y: lake.y + lake.down * out * Math.sin(angle) + 10,
      turn: 0.07 * Math.sin(clock * 1.4 + phase),
      size: 1.1 * size * clamp(count - place),
    };
    const blossom = sick ? null : BLOSSOMS[place % BLOSSOMS.length];
    placed(pen, spot, () => clump(pen, sick ? "#d9bd6a" : "#b5d465", blossom));
  }
}

/** A plate in the foot of the border, where no boat or council can cover it. */
export function stockLabel(pen, { width, height, border, legible }, { figure, aside }, emblem) {
  const size = legible(14, 10.5);
  const [icon, gap] = [size * 1.9, size * 0.5];
  // Measured on zeros, so that the plate keeps still while the figure changes.
  const figureWidth = widthOf(pen, figure.replace(/\d/g, "0"), size, "bold");
  const asideWidth = widthOf(pen, aside, size, "italic");
  const half = (icon + figureWidth + gap + asideWidth) / 2;
  placed(pen, { x: width / 2, y: height - Math.max(border / 2, size / 2 + 7) }, () => {
    shape(pen, cartouche(2 * half + 8, size + 14), GOLD, DARK_GOLD);
    shape(pen, cartouche(2 * half + 4, size + 9), "#18246b", DARK_GOLD, 0.6);
    placed(pen, { x: size * 0.8 - half, size: size / 15 }, () => emblem(pen));
    words(pen, figure, {
      x: icon + figureWidth / 2 - half,
      y: 1,
      size,
      colour: PALE_GOLD,
      style: "bold",
    });
    words(pen, aside, { x: half - asideWidth / 2, y: 1, size, colour: CREAM, style: "italic" });
  });
}
