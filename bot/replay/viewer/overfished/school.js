// The true stock, as a school that circles the lake.

import { CREAM, GOLD, PALE_GOLD, TAU, between, cartouche, clamp } from "../painting/brush.js";
import { placed, scatter, shape, widthOf, words } from "../painting/brush.js";
import { fish } from "../painting/creatures.js";
import { whole } from "../shell/wording.js";

const FULL_SCHOOL = 110;
const COLOURS = ["#f6c453", "#f4ecd8", "#f39a45", "#f6c453", "#bfe0ea"];

const FISH = gathered();

/** Each fish takes the roomiest of several places, so that any first few fill the ring evenly. */
function gathered() {
  const chance = scatter(8);
  const fishes = [];
  while (fishes.length < FULL_SCHOOL) {
    const places = Array.from({ length: 24 }, () => {
      const [angle, lane] = [chance(0, TAU), chance()];
      const [x, y] = [Math.cos(angle), Math.sin(angle)].map((side) => side * (0.6 + lane));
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
    const out = between(between(0.26, 0.42, parted), 0.7, lane) + 0.012 * Math.sin(clock + phase);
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

/** `drop` moves it down, out of a council's way. */
export function stockLabel(pen, { lake, legible }, stock, drop, sickness) {
  const [large, small] = [legible(17, 12), legible(12, 9.5)];
  const aside = "hidden from the fishers";
  const plate = cartouche(widthOf(pen, aside, small, "italic") - 6, large + small + 7);
  placed(pen, { x: lake.x, y: lake.y + drop }, () => {
    shape(pen, plate, sickness > 0.5 ? "#23261ce0" : "#111a55e0", GOLD, 0.7);
    const figure = { y: -small * 0.5, size: large, colour: PALE_GOLD, style: "bold" };
    words(pen, `${whole(stock)} fish`, figure);
    words(pen, aside, { y: large * 0.45, size: small, colour: CREAM, style: "italic" });
  });
}
