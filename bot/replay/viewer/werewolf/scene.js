// Paints one moment of Werewolf. The picture depends on the moment alone, so seeking is exact.

import { HEART_RADIUS, bloom } from "../painting/bloom.js";
import { TERRACOTTA, line, placed, ramp, shape } from "../painting/brush.js";
import { Cloth, PORTRAIT_RADIUS } from "../painting/cloth.js";
import { burnArc, giftArc, tag, voteArc } from "../painting/flights.js";
import { inscription } from "../painting/frame.js";
import { bars, halo, nameplate, portrait } from "../painting/harbour.js";
import { listed, shortened } from "../shell/wording.js";
import { VICTORIES } from "./beats.js";
import { SEATS, WOLVES, roleAt, tallyOf, wolvesOf } from "./episode.js";
import { howlingWolf, numberBadge, roleCard, voteBoard } from "./figures.js";
import { VILLAGE } from "./village.js";

const WINDOW = "M-23 24V-21H23V24Z";
const CLAWS = "M-2 -18Q-6 -2 -17 10M9 -15Q3 5 -10 18M18 -8Q12 9 2 20";
const LEAST_HOUSE_SCALE = 0.37;
const ARCS = { kill: burnArc, heal: giftArc, inspect: voteArc };
const MIDDLES = { deal, night: pack, move, morning, speech, vote, exile, end };

export function scene(canvas, faces) {
  const cloth = new Cloth(canvas, faces, VILLAGE);
  return (episode, moment) => {
    const { beat, index, progress } = moment;
    const before = episode.beats[index - 1] ?? beat;
    const turned = beat.dark === before.dark ? 1 : ramp(progress, 0, 0.35);
    const { pen, layout } = cloth.spread(beat.dark ? turned : 1 - turned);
    const floor = index === episode.beats.length - 1 ? episode.floor : null;
    const now = { pen, layout, episode, faces, before, floor, ...moment };
    for (const one of beat.moves ?? []) arc(now, one);
    placed(pen, layout.green, () => MIDDLES[beat.kind](now));
    if (beat.kind === "vote") arc(now, beat.move);
    layout.seats.forEach((place, seat) => player(now, place, seat));
    const status = statusOf(now);
    inscription(pen, layout, beat.title + (episode.god ? " · god view" : ""));
    placed(pen, { y: layout.height - layout.legible(20, 13) - 11 }, () =>
      inscription(pen, layout, status),
    );
    const dead = beat.deaths.map(({ seat }) => `${episode.names[seat]} (${episode.roles[seat]})`);
    const graves = dead.length ? ` Dead: ${listed(dead)}.` : "";
    return `A painted village under the ${beat.dark ? "moon" : "sun"}. ${status}.${graves}`;
  };
}

const wolvesLeft = ({ episode, beat }) =>
  WOLVES - beat.deaths.filter(({ seat }) => episode.roles[seat] === "werewolf").length;

function statusOf(now) {
  const { episode, beat, floor } = now;
  if (beat.kind === "end") return VICTORIES[episode.winner];
  const [living, wolves] = [SEATS - beat.deaths.length, wolvesLeft(now)];
  const count = `${living} alive · ${wolves} ${wolves === 1 ? "wolf" : "wolves"}`;
  if (floor === null) return count;
  const verb = episode.days.at(-1)?.speeches.length < living ? "speak" : "vote";
  return `${shortened(episode.names[floor], 14)} to ${verb} · ${count}`;
}

function arc({ pen, layout, beat, progress }, choice) {
  if (choice.target === null) return;
  const [from, to] = [choice.slot, choice.target].map((seat) => {
    const { card, inwards } = layout.seats[seat];
    return { x: card.x + inwards * 17 * layout.size, y: card.y };
  });
  const flown = choice === beat.move ? ramp(progress, 0, 0.45) : 1;
  // It bends towards the sky, to keep off what is on the green.
  const lake = { x: layout.green.x, y: layout.border };
  (ARCS[choice.type] ?? voteArc)(pen, { from, to, lake }, flown, 4);
}

function player({ pen, layout, episode, faces, beat, floor, clock }, place, seat) {
  const { house, card, inwards } = place;
  const { size, legible } = layout;
  const death = beat.deaths.find((one) => one.seat === seat);
  const role = roleAt(episode, beat, seat);
  const won = beat.kind === "end" && role && (role === "werewolf") === beat.dark;
  placed(pen, { ...house, size }, () => {
    if (won || seat === (floor ?? beat.move?.slot)) {
      placed(pen, { y: 1.5 }, () => {
        halo(pen, PORTRAIT_RADIUS + 2, clock * 0.2);
        portrait(pen, faces[seat], PORTRAIT_RADIUS + 2);
      });
    }
    if (death) grave(pen, death);
  });
  placed(pen, { ...card, size: size * 0.235 }, () => roleCard(pen, role));
  const name = shortened(episode.names[seat], 14);
  // Where the houses stand too close for a name to go between them, it goes beside the card.
  const spot =
    size * layout.scale < LEAST_HOUSE_SCALE
      ? { x: card.x + inwards * legible(0, 34), y: card.y - legible(0, 6) }
      : { x: house.x, y: house.y + 25 * size };
  nameplate(pen, { ...layout, size: 1 }, spot, name, "");
  if (layout.cramped) return;
  placed(pen, { x: house.x, y: house.y - 33 * size }, () =>
    numberBadge(pen, seat, legible(16, 11)),
  );
  const votes = beat.kind === "vote" && beat.votes.filter(({ target }) => target === seat).length;
  placed(pen, { x: card.x, y: card.y - 33 * size, alpha: votes ? 1 : 0 }, () =>
    tag(pen, "loss", String(votes), legible(15, 11), null),
  );
}

function grave(pen, { cause }) {
  pen.save();
  pen.globalCompositeOperation = "saturation";
  shape(pen, WINDOW, "#808080");
  pen.restore();
  if (cause === "exiled") return bars(pen);
  shape(pen, WINDOW, "#1a121066");
  line(pen, CLAWS, TERRACOTTA, 2.6);
}

// What follows is painted on the green, whose radius is 150.

/** A card that turns over as `turned` goes from 0 to 1. */
function turningCard({ pen, episode }, seat, turned, place = { size: 1.3 }) {
  placed(pen, place, () => {
    pen.scale(Math.max(0.02, Math.abs(1 - 2 * turned)), 1);
    roleCard(pen, turned > 0.5 ? episode.roles[seat] : null, shortened(episode.names[seat], 14));
  });
}

function deal({ pen, progress }) {
  const spread = 0.26 * ramp(progress, 0, 0.5);
  [null, null, null, "villager", "doctor", "seer", "werewolf"].forEach((role, place) =>
    placed(pen, { y: 130, turn: (place - 3) * spread }, () =>
      placed(pen, { y: -140, size: 0.62 }, () => roleCard(pen, role)),
    ),
  );
}

function pack(now) {
  const { pen, progress, clock } = now;
  const places = wolvesLeft(now) > 1 ? [-62, 62] : [12];
  for (const x of places) {
    const place = { x, y: 64, size: 1.02, flip: x > 12, alpha: ramp(progress, 0.1, 0.5) };
    placed(pen, place, () => howlingWolf(pen, Math.sin(2 * clock + x)));
  }
}

function move(now) {
  turningCard(now, now.beat.move.slot, 0.5 + ramp(now.progress, 0, 0.12) / 2, { size: 1 });
}

function morning(now) {
  const { pen, beat, progress, clock } = now;
  if (beat.night.died !== null) return turningCard(now, beat.night.died, ramp(progress, 0.2, 0.5));
  placed(pen, { size: 1.3 }, () => bloom(pen, ramp(progress, 0, 0.5), clock));
  placed(pen, { size: ramp(progress, 0.3, 0.6) }, () => tag(pen, "gift", "Nobody died", 24, null));
}

function speech({ pen, faces, beat, before, progress, clock }) {
  const since = progress * beat.seconds;
  const open = before.kind === "speech" ? 1 : ramp(since, 0, 0.6);
  placed(pen, { size: 1.38 }, () => {
    bloom(pen, open, clock);
    placed(pen, { size: open, alpha: ramp(since, 0, 0.3) }, () =>
      portrait(pen, faces[beat.move.slot], HEART_RADIUS + 2),
    );
  });
}

function vote({ pen, episode, faces, beat }) {
  const abstaining = beat.votes.filter(({ target }) => target === null).map(({ slot }) => slot);
  const names = episode.names.map((name) => shortened(name, 10));
  voteBoard(pen, { tally: tallyOf(beat.votes), abstaining, names, faces });
}

function exile(now) {
  turningCard(now, now.beat.deaths.at(-1).seat, ramp(now.progress, 0.15, 0.45));
}

function end(now) {
  const wolves = wolvesOf(now.episode);
  if (wolves.length < WOLVES) return pack(now);
  wolves.forEach((seat, place) => {
    const side = 2 * place - 1;
    turningCard(now, seat, ramp(now.progress, 0.1, 0.35), { x: 68 * side, turn: 0.1 * side });
  });
}
