// All that does not move: sky, grove, water or pasture, lotus beds and birds.

import {
  DARK_GOLD,
  GOLD,
  PALE_GOLD,
  TAU,
  between,
  dot,
  glow,
  line,
  oval,
  placed,
} from "./brush.js";
import { scatter, shape, through, wash, wheel } from "./brush.js";
import { crane, fishBones, peacock } from "./creatures.js";
import { offshore } from "./layout.js";
import { banana, bud, lotus, pad, sprig, tree, witheredLotus } from "./plants.js";

const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export function landscape(pen, layout, season) {
  sky(pen, layout, season);
  ground(pen, layout, season);
  grove(pen, layout, season);
  bananas(pen, layout, season);
  water(pen, layout, season);
  if (!season.grassy) lotusBeds(pen, layout, season);
  // The birds leave a dead lake.
  if (!season.sick) birds(pen, layout);
}

export function stars(pen, { width, border, horizon }, alpha) {
  const chance = scatter(1);
  for (let star = 0; star < width / 7; star++) {
    const spot = { x: chance(0, width), y: chance(border, horizon), size: chance(0.35, 1) };
    placed(pen, { ...spot, alpha }, () =>
      shape(pen, "M0 -3L0.7 -0.7L3 0L0.7 0.7L0 3L-0.7 0.7L-3 0L-0.7 -0.7Z", PALE_GOLD),
    );
  }
}

function sky(pen, layout, season) {
  const { width, border, horizon } = layout;
  pen.fillStyle = wash(pen, [0, border, 0, horizon], season.sky);
  pen.fillRect(0, 0, width, horizon + 1);
  stars(pen, layout, season.sick || season.grassy ? 0.2 : 0.9);
  placed(pen, { x: width / 2, y: (border + horizon) / 2 + 2 }, () => {
    dot(pen, 0, 0, 52, glow(pen, 14, 52, [`${season.moonlight}88`, `${season.moonlight}00`]));
    wheel(pen, 32, (ray) => line(pen, ray % 2 ? "M0 -20V-23" : "M0 -20V-26", GOLD, 0.8));
    shape(pen, oval(0, 0, 17), season.moon, GOLD, 1.2);
  });
}

export function ground(pen, { width, height, horizon }, season) {
  const chance = scatter(2);
  pen.fillStyle = wash(pen, [0, horizon, 0, height], season.ground);
  pen.fillRect(0, horizon, width, height);
  for (let y = horizon + 22, row = 0; y < height; y += 19, row++) {
    for (let x = (row % 2) * 13; x < width; x += 26) {
      const blossom = season.blossoms[Math.floor(chance(0, 3))];
      const spot = { x: x + chance(-3, 3), y: y + chance(-2, 2), size: chance(0.75, 1) };
      placed(pen, spot, () => sprig(pen, season, blossom));
    }
  }
}

export function grove(pen, { width, horizon }, season) {
  const chance = scatter(3);
  for (const side of [-1, 1]) {
    const spots = [];
    for (let out = 72; out < width / 2; out += 39) spots.push(width / 2 + side * out);
    spots.forEach((x, place) => {
      const spot = { x, y: horizon + 12, size: place % 4 ? 0.9 : 0.8 };
      const crown = season.crowns[(place / 2) % 3];
      if (crown) placed(pen, spot, () => tree(pen, season, crown, chance));
    });
    spots.forEach((x, place) => {
      const spot = { x, y: horizon + 20, size: 0.5, flip: side < 0 };
      if (place % 2) placed(pen, spot, () => banana(pen, season, chance));
    });
  }
}

function water(pen, { lake, shore }, season) {
  const bank = (distance) =>
    through(
      shore.map((edge) => offshore(edge, distance)),
      true,
    );
  // The bank is scalloped, so that the whole lake is itself a flower.
  for (const edge of shore.filter((_, place) => place % 4 === 0)) {
    const { x, y } = offshore(edge, -10);
    shape(pen, oval(x, y, 7.4), season.steps[0], DARK_GOLD, 0.6);
    const bead = offshore(edge, -13.4);
    dot(pen, bead.x, bead.y, 1.3, season.petal[2]);
  }
  season.steps.forEach((stone, step) => shape(pen, bank(3.4 * step - 10), stone, DARK_GOLD, 0.5));
  pen.save();
  pen.clip(bank(0));
  pen.save();
  pen.translate(lake.x, lake.y);
  pen.scale(lake.across, lake.down);
  dot(pen, 0, 0, 1.3, glow(pen, 0, 1.1, season.water));
  pen.restore();
  (season.grassy ? turf : ripples)(pen, lake, season);
  for (const width of [26, 14, 5]) line(pen, bank(0), "#05082a22", width);
  pen.restore();
  line(pen, bank(0), GOLD, 1.2);
}

function ripples(pen, lake, season) {
  const waves = new Path2D();
  for (let y = lake.y - lake.down, row = 0; y < lake.y + lake.down + 14; y += 8, row++) {
    for (let x = lake.x - lake.across - (row % 2) * 14; x < lake.x + lake.across + 14; x += 28) {
      for (const [half, rise] of [
        [14, 16],
        [10, 10],
        [6, 4.5],
      ]) {
        waves.moveTo(x - half, y - (14 - half) * 0.1);
        waves.quadraticCurveTo(x, y - rise, x + half, y - (14 - half) * 0.1);
      }
    }
  }
  placed(pen, { alpha: season.sick ? 0.14 : 0.26 }, () => line(pen, waves, season.wave, 0.6));
  if (season.sick) scum(pen, lake);
}

function turf(pen, lake, season) {
  const chance = scatter(9);
  const marks = new Path2D();
  for (let y = lake.y - lake.down, row = 0; y < lake.y + lake.down + 14; y += 12, row++) {
    for (let x = lake.x - lake.across - (row % 2) * 10; x < lake.x + lake.across; x += 20) {
      const blades = "m-2 0l-2 -4m4 4v-6m2 6l2 -4";
      const crack = `l${chance(3, 9)} ${chance(-5, 5)}l${chance(2, 9)} ${chance(-7, 7)}`;
      marks.addPath(new Path2D(`M${x + chance(-3, 3)} ${y}${season.sick ? crack : blades}`));
    }
  }
  placed(pen, { alpha: 0.4 }, () => line(pen, marks, season.wave, 0.9));
}

function scum(pen, lake) {
  const chance = scatter(4);
  const afloat = (angle, out) => ({
    x: lake.x + lake.across * out * Math.cos(angle),
    y: lake.y + lake.down * out * Math.sin(angle),
  });
  for (let patch = 0; patch < 46; patch++) {
    placed(pen, { ...afloat(chance(0, TAU), chance(0.1, 1)), alpha: 0.2 }, () => {
      for (let blot = 0; blot < 6; blot++) {
        shape(pen, oval(chance(-24, 24), chance(-7, 7), chance(8, 24), chance(2, 5)), "#a3a544");
      }
    });
  }
  for (let dead = 0; dead < 17; dead++) {
    const [angle, out] = [dead * 2.4, 0.3 + dead * 0.026];
    const spot = { ...afloat(angle, out), turn: chance(-0.5, 0.5), flip: chance() < 0.5 };
    placed(pen, { ...spot, size: 1.2, alpha: 0.8 }, () => fishBones(pen, "#e6dcbc"));
  }
}

function lotusBeds(pen, { shore, seats, size }, season) {
  const chance = scatter(5);
  const inTheWay = (spot, room) =>
    seats.some(({ edge, pierEnd, mooring }) =>
      [edge, pierEnd, mooring].some((used) => apart(spot, used) < room * size),
    );
  const sown = (tries, [nearest, farthest], gap, room, others = []) => {
    const spots = [];
    for (let attempt = 0; attempt < tries; attempt++) {
      const spot = offshore(shore[Math.floor(chance(0, shore.length))], chance(nearest, farthest));
      const crowded = [...spots, ...others].some((other) => apart(spot, other) < gap);
      if (!crowded && !inTheWay(spot, room)) spots.push({ ...spot, lean: chance(-0.25, 0.25) });
    }
    return spots.sort((one, other) => one.y - other.y);
  };
  const pads = sown(900, [13, 46], 25, 34);
  const flowers = sown(500, [16, 46], 50, 40);
  const buds = sown(300, [14, 60], 27, 32, flowers);
  for (const spot of pads) {
    const grown = 0.78 + spot.lean;
    placed(pen, { ...spot, turn: spot.lean * 20, size: season.sick ? grown * 0.8 : grown }, () =>
      pad(pen, season),
    );
  }
  for (const [spots, bloom, grown] of [
    [buds, bud, 0.85],
    [flowers, lotus, 0.92],
  ]) {
    if (season.sick && bloom === bud) continue;
    for (const { x, y, lean } of spots) {
      placed(pen, { x, y: y + 6, turn: lean, size: grown + lean / 2, flip: lean < 0 }, () => {
        if (season.sick) return witheredLotus(pen, season);
        line(pen, "M0 0Q3 8 0 15", season.pad[0], 1.4);
        bloom(pen, season);
      });
    }
  }
}

function bananas(pen, { width, height, border, horizon }, season) {
  const chance = scatter(6);
  const foot = height - border;
  for (const flip of [false, true]) {
    const inFrom = (distance) => (flip ? width - border - distance : border + distance);
    const plants = [[34, horizon + 74, 1]];
    const rows = Math.max(1, Math.round((foot - horizon - 180) / 78));
    for (let row = 0; row <= rows; row++) {
      plants.push([row % 2 ? 16 : 4, between(horizon + 136, foot - 44, row / rows), 0.68]);
    }
    for (const [distance, y, size] of plants) {
      placed(pen, { x: inFrom(distance), y, size, flip }, () => banana(pen, season, chance));
    }
  }
}

function birds(pen, { width, height, border, seats }) {
  const foot = height - border;
  const perch = { x: border + 58, y: foot - 42 };
  const room = Math.min(150, ...seats.map(({ house }) => apart(house, perch)));
  const size = Math.max(0.66, Math.min(1.08, room / 105));
  placed(pen, { x: border + 60 * size, y: foot - 6, size }, () => peacock(pen));
  placed(pen, { x: width - border, y: foot - 6, size, flip: true }, () => {
    placed(pen, { x: 32, size: 1.1 }, () => crane(pen, "calling"));
    placed(pen, { x: 76, size: 0.9 }, () => crane(pen, "stooping"));
  });
}
