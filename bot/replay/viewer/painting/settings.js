// The two places that the cloth can show: a lake with boats, and a meadow with cows.

import { INK, placed } from "./brush.js";
import { cow, fish } from "./creatures.js";
import { boat, net, pier, steppingStones } from "./harbour.js";
import { GRAZED_BARE, IN_FLOWER, SICKENED, THRIVING } from "./palette.js";
import { sheaf } from "./plants.js";
import { school, sward } from "./stock.js";

export const LAKE = {
  seasons: [THRIVING, SICKENED],
  way: pier,
  stock: school,
  traveller: (pen, colour, { stroke, phase }) =>
    placed(pen, { y: Math.sin(phase), turn: 0.035 * Math.sin(0.8 * phase) }, () =>
      boat(pen, colour, stroke),
    ),
  work: net,
  emblem: (pen) => fish(pen, "#eea23a"),
  produce: (pen) => fish(pen, "#e6eef7", 0, INK),
};

export const MEADOW = {
  seasons: [IN_FLOWER, GRAZED_BARE],
  way: steppingStones,
  stock: sward,
  traveller: (pen, colour, pose) =>
    placed(pen, { y: 16, size: 0.95 }, () => cow(pen, colour, pose)),
  work: () => {},
  emblem: (pen) => placed(pen, { turn: -0.9 }, () => sheaf(pen, "#6fb544")),
  produce: (pen) => placed(pen, { x: 4, size: 1.2 }, () => sheaf(pen, "#d5dd6a")),
};
