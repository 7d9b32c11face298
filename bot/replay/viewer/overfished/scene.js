// Paints one moment of Overfished. The picture depends on the moment alone, so seeking is exact.

import { BLOOM_RADIUS, HEART_RADIUS, bloom } from "../painting/bloom.js";
import { between, placed, ramp } from "../painting/brush.js";
import { Cloth, PORTRAIT_RADIUS } from "../painting/cloth.js";
import { burnArc, flame, giftArc, tag, voteArc } from "../painting/flights.js";
import { inscription } from "../painting/frame.js";
import { bars, baskets, boat, halo, nameplate, net, portrait } from "../painting/harbour.js";
import { colourOf } from "../painting/palette.js";
import { shortened, whole } from "../shell/wording.js";
import {
  LANDED,
  expelledAt,
  holdingsAt,
  landedAt,
  stockAfter,
  votesFor,
  winnersOf,
} from "./beats.js";
import { lostBy, totalOf } from "./episode.js";
import { school, stockLabel } from "./school.js";

const COUNCIL = new Set(["council", "speech", "ballot"]);
// Efforts are private while a table runs, so there every boat goes this far.
const LIVE_REACH = 0.55;
const LAYERS = [
  fishes,
  council,
  parcels,
  boats,
  votes,
  speaker,
  stock,
  houses,
  nameplates,
  figures,
];

export function scene(canvas, faces) {
  const cloth = new Cloth(canvas, faces);
  return (episode, moment) => {
    const sickness = sicknessAt(episode, moment);
    const now = { ...cloth.spread(sickness), ...moment, episode, faces, sickness };
    now.expelled = expelledAt(moment);
    now.open = openness(moment);
    for (const layer of LAYERS) layer(now);
    const { kind, title } = moment.beat;
    inscription(
      now.pen,
      now.layout,
      kind === "turn" && !episode.live ? `${title} of ${episode.turns.length}` : title,
    );
    return described(now);
  };
}

function sicknessAt({ collapseTurn }, { beat, progress }) {
  if (beat.kind === "collapse") return ramp(progress, 0, 0.6);
  return collapseTurn !== null && beat.played >= collapseTurn ? 1 : 0;
}

function openness({ beat, progress }) {
  if (beat.kind === "council") return ramp(progress, 0, 0.95);
  if (COUNCIL.has(beat.kind)) return 1;
  return COUNCIL.has(beat.after) ? 1 - ramp(progress, 0, 0.2) : 0;
}

function stockNow({ episode, beat, progress }) {
  if (beat.kind !== "turn") return stockAfter(episode, beat.played);
  return between(beat.turn.stock_before, beat.turn.stock_after, ramp(progress, LANDED, 0.65));
}

const bloomSize = ({ lake }) => Math.min(0.48 * lake.across, 0.58 * lake.down) / BLOOM_RADIUS;

function fishes(now) {
  const { pen, layout, episode, open, sickness, clock } = now;
  if (!episode.lake) return;
  school(pen, layout, {
    fullness: stockNow(now) / episode.lake.capacity,
    parted: open,
    sickness,
    clock,
  });
}

function stock(now) {
  if (now.episode.lake) stockLabel(now.pen, now.layout, stockNow(now));
}

function boatAt({ layout, beat, progress, expelled }, seat) {
  const { mooring, deep } = layout.seats[seat];
  const effort =
    beat.kind === "turn" && seat !== expelled ? (beat.turn.effort?.[seat] ?? LIVE_REACH) : 0;
  const out = effort * (ramp(progress, 0.02, 0.3) - ramp(progress, 0.8, 1));
  return { x: between(mooring.x, deep.x, out), y: between(mooring.y, deep.y, out), effort };
}

function boats(now) {
  const { pen, layout, progress, clock, expelled } = now;
  const fleet = layout.seats.map((_, seat) => ({ seat, ...boatAt(now, seat) }));
  const cast = ramp(progress, 0.26, 0.42) - ramp(progress, 0.77, 0.84);
  for (const { x, y, effort } of fleet.filter((each) => each.effort)) {
    placed(pen, { x, y: y + 8, size: cast * layout.size * (0.7 + 0.5 * effort) }, () => net(pen));
  }
  for (const { seat, x, y, effort } of fleet.sort((one, other) => one.y - other.y)) {
    if (seat === expelled) continue;
    const homeward = effort > 0 && progress > 0.8 && progress < 0.99;
    const rowing = homeward || (effort > 0 && progress < 0.3);
    const flip = layout.seats[seat].mooring.x > layout.lake.x !== homeward;
    const spot = {
      x,
      y: y + Math.sin(clock * 1.7 + seat),
      turn: 0.035 * Math.sin(clock * 1.3 + seat * 2),
    };
    placed(pen, { ...spot, size: layout.size * 0.92, flip }, () =>
      boat(pen, colourOf(seat), rowing ? 0.5 * Math.sin(clock * 9 + seat) : 0),
    );
  }
}

function council({ pen, layout, clock, open }) {
  if (open) placed(pen, { ...layout.lake, size: bloomSize(layout) }, () => bloom(pen, open, clock));
}

/** At the heart of the bloom: whoever speaks, or whom a ballot has chosen. */
function speaker({ pen, layout, beat, progress, faces }) {
  const seat = beat.speaker ?? beat.ballot?.seat ?? null;
  if (seat === null) return;
  const alpha = beat.ballot ? ramp(progress, 0.5, 0.6) : ramp(progress * beat.seconds, 0, 0.25);
  placed(pen, { ...layout.lake, size: bloomSize(layout), alpha }, () =>
    portrait(pen, faces[seat], HEART_RADIUS),
  );
}

/** The winners, the speaker, or whoever a live table is waiting to hear. */
function honoured({ episode, beat, index, progress }) {
  if (beat.kind === "end") return winnersOf(episode.scores);
  const caughtUp = index === episode.beats.length - 1 && progress > beat.still - 0.01;
  return [(caughtUp ? episode.floor : null) ?? beat.speaker];
}

function houses(now) {
  const { pen, layout, episode, beat, progress, clock, expelled } = now;
  const holdings = holdingsAt(episode, now);
  const fullest = Math.max(1, ...(episode.scores ?? []), ...(holdings ?? []));
  const lit = honoured(now);
  layout.seats.forEach(({ house }, seat) => {
    placed(pen, { ...house, size: layout.size }, () => {
      if (holdings) baskets(pen, Math.ceil((6 * holdings[seat]) / fullest));
      if (lit.includes(seat)) {
        placed(pen, { y: 1.5 }, () => halo(pen, PORTRAIT_RADIUS + 1.5, clock * 0.3));
      }
      if (seat === expelled) bars(pen);
      if (!beat.turn || !lostBy(beat.turn, seat)) return;
      const size = ramp(progress, 0.62, 0.72) * fading(now);
      for (const side of [-1, 1]) {
        const flicker = Math.sin(clock * 11 + side + seat);
        placed(pen, { x: side * 29, y: 23, flip: side < 0, size }, () => flame(pen, flicker));
      }
    });
  });
}

function nameplates(now) {
  const { pen, layout, episode, expelled } = now;
  const holdings = holdingsAt(episode, now);
  layout.seats.forEach(({ house }, seat) => {
    const holding = seat === expelled ? "out" : holdings ? whole(holdings[seat]) : "";
    const name = shortened(episode.names[seat], 13);
    nameplate(pen, layout, { x: house.x, y: house.y + 25 * layout.size }, name, holding);
  });
}

const fading = ({ progress }) => 1 - ramp(progress, 0.9, 1);
const route = ({ seats, lake }, frm, to) => ({
  from: seats[frm].pierEnd,
  to: seats[to].pierEnd,
  lake,
});

function parcels(now) {
  const { pen, layout, beat, progress } = now;
  if (!beat.turn) return;
  const flown = ramp(progress, 0.44, 0.68);
  placed(pen, { alpha: fading(now) }, () => {
    for (const { frm, to } of beat.turn.gift) giftArc(pen, route(layout, frm, to), flown);
    for (const { frm, to, fish } of beat.turn.punish) {
      burnArc(pen, route(layout, frm, to), flown, Math.min(6, 2.2 + fish / 6));
    }
  });
}

function votes(now) {
  const { pen, layout, beat, progress } = now;
  placed(pen, { alpha: fading(now) }, () =>
    beat.ballot?.votes.forEach((to, frm) => {
      if (to !== null) voteArc(pen, route(layout, frm, to), ramp(progress, 0.05, 0.45));
    }),
  );
}

function figures(now) {
  const { pen, layout, beat, progress } = now;
  const size = layout.legible(14 * Math.min(1, layout.size), 10);
  const float = ({ x, y }, kind, text, from) => {
    const spot = { x, y: y - 8 * ramp(progress, from, 1), size: ramp(progress, from, from + 0.06) };
    placed(pen, { ...spot, alpha: fading(now) }, () => tag(pen, kind, text, size));
  };
  const { turn, ballot } = beat;
  if (turn && !turn.catch)
    float(layout.lake, "catch", `${whole(turn.fleet_catch)} in all`, LANDED - 0.04);
  layout.seats.forEach(({ house }, seat) => {
    const roof = (side) => ({ x: house.x + side * size * 1.5, y: house.y - 27 * layout.size });
    if (ballot && votesFor(ballot, seat))
      float(roof(0), "votes", `${votesFor(ballot, seat)} ✕`, 0.42);
    if (!turn) return;
    const { x, y, effort } = boatAt(now, seat);
    if (turn.catch && effort)
      float({ x, y: y - 30 * layout.size }, "catch", whole(turn.catch[seat]), LANDED - 0.04);
    const [lost, given] = [lostBy(turn, seat), totalOf(turn.gift, "to", seat)];
    if (lost) float(roof(given ? -1 : 0), "loss", `−${whole(lost)}`, 0.64);
    if (given) float(roof(lost ? 1 : 0), "gift", `+${whole(given)}`, 0.64);
  });
}

function described(now) {
  const { episode, beat, sickness, expelled } = now;
  const sentences = [
    `${beat.title}: a painting of a ${sickness ? "dying" : "lotus"} lake with ${episode.names.length} piers.`,
  ];
  if (episode.lake)
    sentences.push(
      `It holds ${whole(stockAfter(episode, landedAt(now)))} fish, hidden from the fishers.`,
    );
  if (expelled !== null) sentences.push(`${episode.names[expelled]} is expelled.`);
  return sentences.join(" ");
}
