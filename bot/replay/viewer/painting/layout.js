// Where everything stands on a cloth of any shape. Lengths are in the painting's own units.

import { TAU, between, clamp } from "./brush.js";

const AREA = 880 * 600;
// Lettering has a least size. On a cloth lower than this, in pixels, the figures would cover the
// names, so they are left to the page around it.
const CRAMPED_HEIGHT = 270;
const SHORE_POINTS = 480;
// Between an ellipse (2) and a rectangle, which leaves the corners to the trees and birds.
const SQUARENESS = 2.45;

export function layOut(pixelsWide, pixelsHigh, seatCount) {
  // A long, thin cloth is painted finer, or its shores would leave no room for water.
  const scale = Math.min(
    Math.sqrt((pixelsWide * pixelsHigh) / AREA),
    Math.min(pixelsWide, pixelsHigh) / 560,
  );
  const [width, height] = [pixelsWide / scale, pixelsHigh / scale];
  const border = 30;
  const tall = clamp((height - 600) / 200);
  const top = border + between(104, 128, tall);
  const bottom = height - border - between(62, 84, tall);
  const lake = {
    x: width / 2,
    y: (top + bottom) / 2,
    across: width / 2 - border - between(84, 66, tall),
    down: (bottom - top) / 2,
  };
  const shore = evenlySpaced(outline(lake));
  const size = between(1.14, 0.86, clamp((seatCount - 6) / 10));
  const reach = between(0.55, 0.4, clamp((seatCount - 6) / 10));
  const seats = Array.from({ length: seatCount }, (_, seat) => {
    const edge = shore[Math.floor(((seat + 0.5) / seatCount) * SHORE_POINTS)];
    // A house stands upright, so on the near shore its roof hangs over the water.
    const pier = (30 + 14 * Math.max(0, edge.outY)) * size;
    const mooring = offshore(edge, pier + (12 + 12 * Math.abs(edge.outX)) * size);
    return {
      edge,
      house: offshore(edge, -(30 + 12 * Math.max(0, -edge.outY) - 14 * Math.max(0, edge.outY))),
      pierEnd: offshore(edge, pier),
      mooring,
      deep: { x: between(mooring.x, lake.x, reach), y: between(mooring.y, lake.y, reach) },
    };
  });
  /** A size of lettering, raised where the cloth is too small for it to be read. */
  const legible = (units, leastPixels) => Math.max(units, leastPixels / scale);
  const [horizon, cramped] = [top - 38, pixelsHigh < CRAMPED_HEIGHT];
  return { scale, width, height, border, horizon, lake, shore, seats, size, legible, cramped };
}

/** The point that lies `distance` into the water from a point of the shore. */
export const offshore = (edge, distance) => ({
  x: edge.x - edge.outX * distance,
  y: edge.y - edge.outY * distance,
});

function outline(lake) {
  const bent = (value) => Math.sign(value) * Math.abs(value) ** (2 / SQUARENESS);
  return Array.from({ length: 4001 }, (_, step) => ({
    x: lake.x + lake.across * bent(Math.sin((step * TAU) / 4000)),
    y: lake.y - lake.down * bent(Math.cos((step * TAU) / 4000)),
  }));
}

function evenlySpaced(points) {
  const steps = points.slice(1).map((to, place) => {
    const from = points[place];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return { ...from, length, outX: (to.y - from.y) / length, outY: (from.x - to.x) / length };
  });
  const spacing = steps.reduce((sum, step) => sum + step.length, 0) / SHORE_POINTS;
  const spaced = [];
  let walked = 0;
  for (const step of steps) {
    walked += step.length;
    while (spaced.length < SHORE_POINTS && spaced.length * spacing <= walked) spaced.push(step);
  }
  return spaced;
}
