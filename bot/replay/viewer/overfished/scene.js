// What is to be seen at one moment of Overfished.

import { ramp } from "../painting/brush.js";
import { LAKE } from "../painting/settings.js";
import { landedAt, winnersOf } from "../parts/beats.js";
import { PRIVATE_REACH, sceneOf, sicknessAt, stockAt, storesOf } from "../parts/scene.js";
import { whole } from "../shell/wording.js";
import { expelledAt, holdingsAt, stockAfter, votesFor } from "./beats.js";
import { lostBy, totalOf } from "./episode.js";

const COUNCIL = new Set(["council", "speech", "ballot"]);

export const scene = sceneOf(LAKE, (episode, moment) => {
  const { turn, ballot, title } = moment.beat;
  const held = holdingsAt(episode, moment);
  return {
    title: turn && !episode.live ? `${title} of ${episode.turns.length}` : title,
    description: described(episode, moment),
    sickness: sicknessAt(episode, moment),
    open: openness(moment),
    heart: heart(moment),
    stock: episode.lake && stock(episode, moment),
    expelled: expelledAt(moment),
    lit: honoured(episode, moment),
    holdings: held?.map(whole) ?? [],
    stores: storesOf(held, episode.scores),
    ...(turn && fishing(episode, turn)),
    ...(ballot && voting(ballot)),
  };
});

function openness({ beat, progress }) {
  if (beat.kind === "council") return ramp(progress, 0, 0.95);
  if (COUNCIL.has(beat.kind)) return 1;
  return COUNCIL.has(beat.after) ? 1 - ramp(progress, 0, 0.2) : 0;
}

/** Whoever speaks, or whom a ballot has chosen. */
function heart({ beat, progress }) {
  const seat = beat.speaker ?? beat.ballot?.seat ?? null;
  const alpha = beat.ballot ? ramp(progress, 0.5, 0.6) : ramp(progress * beat.seconds, 0, 0.25);
  return seat === null ? null : { seat, alpha };
}

function stock(episode, moment) {
  const fish = stockAt(moment, (played) => stockAfter(episode, played));
  const fullness = fish / episode.lake.capacity;
  return { fullness, figure: `${whole(fish)} fish`, aside: "hidden from the fishers" };
}

/** The winners, the speaker, or whoever a live table is waiting to hear. */
function honoured(episode, { beat, index, progress }) {
  if (beat.kind === "end") return winnersOf(episode.scores);
  const caughtUp = index === episode.beats.length - 1 && progress > beat.still - 0.01;
  return [(caughtUp ? episode.floor : null) ?? beat.speaker];
}

function fishing({ names }, turn) {
  const roof = (_, seat) => {
    const [lost, given] = [lostBy(turn, seat), totalOf(turn.gift, "to", seat)];
    return [
      lost && { kind: "loss", text: `−${whole(lost)}` },
      given && { kind: "gift", text: `+${whole(given)}` },
    ].filter(Boolean);
  };
  return {
    reaches: turn.effort ?? names.map(() => PRIVATE_REACH),
    takings: turn.catch?.map(whole) ?? [],
    total: turn.catch ? "" : `${whole(turn.fleet_catch)} in all`,
    gifts: turn.gift,
    burns: turn.punish.map((burn) => ({ ...burn, weight: Math.min(6, 2.2 + burn.fish / 6) })),
    roofs: names.map(roof),
  };
}

function voting(ballot) {
  const roof = (votes) => (votes ? [{ kind: "votes", text: `${votes} ✕`, from: 0.42 }] : []);
  return {
    arrows: ballot.votes.map((to, frm) => ({ frm, to })).filter(({ to }) => to !== null),
    roofs: ballot.votes.map((_, seat) => roof(votesFor(ballot, seat))),
  };
}

function described(episode, moment) {
  const { names, lake } = episode;
  const [state, expelled] = [sicknessAt(episode, moment) ? "dying" : "lotus", expelledAt(moment)];
  return [
    `${moment.beat.title}: a painting of a ${state} lake with ${names.length} piers.`,
    lake &&
      `It holds ${whole(stockAfter(episode, landedAt(moment)))} fish, hidden from the fishers.`,
    expelled !== null && `${names[expelled]} is expelled.`,
  ]
    .filter(Boolean)
    .join(" ");
}
