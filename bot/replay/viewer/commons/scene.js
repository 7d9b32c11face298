// What is to be seen at one moment of Commons.

import { ramp } from "../painting/brush.js";
import { LAKE } from "../painting/settings.js";
import { landedAt, winnersOf } from "../parts/beats.js";
import { stockAfter } from "../parts/record.js";
import { PRIVATE_REACH, sceneOf, sicknessAt, stockAt, storesOf, talkAt } from "../parts/scene.js";
import { whole } from "../shell/wording.js";
import { brokeWord, shown, tookMore, wealthAt } from "./episode.js";

export const scene = sceneOf(LAKE, (episode, moment) => {
  const { game, names, outcome } = episode;
  const { kind, turn, title, speaker, readers = [], parties = [] } = moment.beat;
  if (!game) return { title, description: `${title}: a painting of an empty lake.` };
  const [wealth, left] = [wealthAt(episode, moment), stockAfter(episode, landedAt(moment))];
  const shut = kind === "end" && !outcome.gate_passed;
  const sickness = Math.max(sicknessAt(episode, moment), shut ? ramp(moment.progress, 0, 0.4) : 0);
  const fromSpeaker = (to) => ({ frm: speaker, to });
  return {
    title: turn || kind === "speech" ? `${title} of ${game.turns}` : title,
    description:
      `${title}: a painting of a ${sickness ? "dying" : "lotus"} lake with ${names.length} ` +
      `piers. ${left === null ? "Its stock is hidden." : `It holds ${whole(left)} fish.`}`,
    sickness,
    stock: stock(episode, moment),
    holdings: wealth?.map((own) => shown(own, 0)) ?? [],
    stores: storesOf(wealth, outcome?.wealth),
    arrows: readers.map(fromSpeaker),
    gifts: parties.filter((seat) => seat !== speaker).map(fromSpeaker),
    ...talkAt(moment),
    ...(turn && fishing(turn)),
    ...(kind === "end" && !shut && { lit: winnersOf(outcome.wealth) }),
  };
});

function stock(episode, moment) {
  const fish = stockAt(moment, (played) => stockAfter(episode, played));
  const aside = `a win needs over ${shown(episode.gate)}`;
  if (fish === null) return { fullness: 0, figure: "Hidden", aside };
  return { fullness: fish / episode.game.stock_capacity, figure: `${whole(fish)} fish`, aside };
}

/** A boat goes out by the share of its limit that it asks for. */
function fishing(turn) {
  const reach = (asked, seat) =>
    asked === null || !turn.limits[seat] ? PRIVATE_REACH : Math.min(1, asked / turn.limits[seat]);
  const roof = (said, seat) => {
    const broke = brokeWord(turn, seat);
    if (said === null) return broke ? [{ kind: "loss", text: "broke word" }] : [];
    const kind = broke ? "loss" : tookMore(turn, seat) ? "breach" : "word";
    return [{ kind, text: `said ${shown(said)}`, from: 0.05 }];
  };
  return {
    reaches: (turn.requests ?? turn.harvests).map(reach),
    takings: turn.harvests.map((harvest) => shown(harvest)),
    roofs: turn.announced.map(roof),
  };
}
