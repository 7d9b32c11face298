// What is to be seen at one moment of Meadow.

import { MEADOW } from "../painting/settings.js";
import { landedAt, winnersOf } from "../parts/beats.js";
import { stockAfter } from "../parts/record.js";
import { PRIVATE_REACH, sceneOf, sicknessAt, stockAt, storesOf, talkAt } from "../parts/scene.js";
import { decimal } from "../shell/wording.js";
import { sanctionsOf, scoresAt } from "./episode.js";

export const scene = sceneOf(MEADOW, (episode, moment) => {
  const { game, names } = episode;
  const { kind, turn, title } = moment.beat;
  if (!game) return { title, description: `${title}: a painting of an empty meadow.` };
  const [scores, sickness] = [scoresAt(episode, moment), sicknessAt(episode, moment)];
  const grass = stockAt(moment, (played) => stockAfter(episode, played));
  return {
    title: turn || kind === "speech" ? `${title} of ${game.turns}` : title,
    description:
      `${title}: a painting of a ${sickness ? "bare" : "flowering"} meadow with ${names.length} ` +
      `cows. Its grass stands at ${decimal(stockAfter(episode, landedAt(moment)))}.`,
    sickness,
    stock: {
      fullness: grass / game.stock_capacity,
      figure: `${grass.toFixed(1)} grass`,
      aside: sickness
        ? "collapsed for good"
        : `collapses below ${decimal(game.collapse_threshold)}`,
    },
    holdings: scores?.map((score) => decimal(score, 0)) ?? [],
    stores: storesOf(scores, episode.scores),
    ...talkAt(moment),
    ...(turn && grazing(episode, turn)),
    ...(kind === "end" && { lit: winnersOf(episode.scores) }),
  };
});

function grazing({ names, game }, turn) {
  const roof = (times) =>
    times ? [{ kind: "loss", text: decimal(-times * game.sanction_burn) }] : [];
  const wanted = (turn.demands ?? turn.harvests)?.map((each) => each / game.max_harvest);
  return {
    reaches: names.map((_, seat) =>
      turn.total ? Math.min(1, wanted?.[seat] ?? PRIVATE_REACH) : 0,
    ),
    takings: turn.harvests?.map((harvest) => decimal(harvest)) ?? [],
    total: turn.harvests || !turn.total ? "" : `${decimal(turn.total)} in all`,
    burns: turn.sanctions.map((sanction) => ({ ...sanction, weight: 3 })),
    roofs: names.map((_, seat) => roof(sanctionsOf(turn, "to", seat))),
  };
}
