// Paints one moment of any game. The picture depends on the moment alone, so seeking is exact.
//
// A game says what is to be seen, and whatever it leaves out of `NOTHING` is not painted.

import { BLOOM_RADIUS, HEART_RADIUS, bloom } from "../painting/bloom.js";
import { between, placed, ramp } from "../painting/brush.js";
import { Cloth, PORTRAIT_RADIUS } from "../painting/cloth.js";
import { burnArc, flame, giftArc, tag, voteArc } from "../painting/flights.js";
import { inscription } from "../painting/frame.js";
import { bars, baskets, halo, nameplate, portrait } from "../painting/harbour.js";
import { colourOf } from "../painting/palette.js";
import { stockLabel } from "../painting/stock.js";
import { shortened } from "../shell/wording.js";
import { LANDED } from "./beats.js";

/** How far everybody goes out when what each takes is private. */
export const PRIVATE_REACH = 0.55;

const NAMES_WHEN_CRAMPED = 8;
const NOTHING = {
  sickness: 0,
  open: 0, // how far the great lotus has opened
  heart: null, // {seat, alpha}: the portrait in it
  stock: null, // {fullness, figure, aside}
  expelled: null,
  total: "", // what all took, where the takings are private
  burns: [], // {frm, to, weight}
  gifts: [], // {frm, to}
  arrows: [], // {frm, to}
  lit: [], // seats with a halo
  // The rest are by seat.
  reaches: [], // how far it goes out, from 0 to 1
  takings: [], // words that float over it
  holdings: [], // words on its nameplate
  stores: [], // how full its warehouse is, from 0 to 1
  roofs: [], // tags over its warehouse: {kind, text, from}. A "loss" sets it alight
};
const LAYERS = [stock, lotus, parcels, travellers, arrows, heart, plate, houses, plates, figures];

/** `setting` is from settings.js. `seenAt(episode, moment)` also has `title` and `description`. */
export const sceneOf = (setting, seenAt) => (canvas, faces) => {
  const cloth = new Cloth(canvas, faces, setting);
  return (episode, moment) => {
    const seen = { ...NOTHING, ...seenAt(episode, moment) };
    const now = { ...cloth.spread(seen.sickness), ...moment, ...seen, episode, faces, setting };
    for (const layer of LAYERS) layer(now);
    inscription(now.pen, now.layout, seen.title);
    return seen.description;
  };
};

export function sicknessAt({ collapseTurn }, { beat, progress }) {
  if (beat.kind === "collapse") return ramp(progress, 0, 0.6);
  return collapseTurn !== null && beat.played >= collapseTurn ? 1 : 0;
}

/** The stock moves as a turn's takings land. `after(played)` is null where it is hidden. */
export function stockAt({ beat, progress }, after) {
  const before = after(beat.played);
  if (before === null || !beat.turn) return before;
  return between(before, after(beat.played + 1), ramp(progress, LANDED, 0.65));
}

/** The great lotus, for the beats of talk.js. */
export function talkAt({ beat, progress }) {
  if (beat.kind !== "speech") return { open: beat.closes ? 1 - ramp(progress, 0, 0.2) : 0 };
  const since = beat.passedOver ? Infinity : progress * beat.seconds;
  const open = beat.opens ? ramp(since, 0, 0.6) : 1;
  const alpha = beat.opens ? ramp(since, 0.3, 0.6) : ramp(since, 0, 0.25);
  return { open, heart: { seat: beat.speaker, alpha }, lit: beat.parties ?? [beat.speaker] };
}

/** Against the most that anybody holds now or at the end. */
export function storesOf(held, atEnd) {
  const fullest = Math.max(1, ...(atEnd ?? []), ...(held ?? []));
  return (held ?? []).map((own) => Math.max(0, own) / fullest);
}

const bloomSize = ({ lake }) => Math.min(0.48 * lake.across, 0.58 * lake.down) / BLOOM_RADIUS;

function stock({ pen, layout, setting, stock: seen, open, sickness, clock }) {
  if (seen) setting.stock(pen, layout, { fullness: seen.fullness, parted: open, sickness, clock });
}

function plate({ pen, layout, setting, stock: seen }) {
  if (seen) stockLabel(pen, layout, seen, setting.emblem);
}

function travellerAt({ layout, progress, expelled, reaches }, seat) {
  const { mooring, deep } = layout.seats[seat];
  const reach = seat === expelled ? 0 : (reaches[seat] ?? 0);
  const out = reach * (ramp(progress, 0.02, 0.3) - ramp(progress, 0.8, 1));
  return { x: between(mooring.x, deep.x, out), y: between(mooring.y, deep.y, out), reach };
}

function travellers(now) {
  const { pen, layout, progress, clock, expelled, setting } = now;
  const all = layout.seats.map((_, seat) => ({ seat, ...travellerAt(now, seat) }));
  const busy = ramp(progress, 0.26, 0.42) - ramp(progress, 0.77, 0.84);
  for (const { x, y, reach } of all.filter((each) => each.reach)) {
    const size = busy * layout.size * (0.7 + 0.5 * reach);
    placed(pen, { x, y: y + 8, size }, () => setting.work(pen));
  }
  for (const { seat, x, y, reach } of all.sort((one, other) => one.y - other.y)) {
    if (seat === expelled) continue;
    const homeward = reach > 0 && progress > 0.8 && progress < 0.99;
    const moving = homeward || (reach > 0 && progress < 0.3);
    const flip = layout.seats[seat].mooring.x > layout.lake.x !== homeward;
    const stroke = moving ? 0.5 * Math.sin(clock * 9 + seat) : 0;
    const pose = { stroke, busy: reach ? busy : 0, phase: clock * 1.5 + seat * 2 };
    placed(pen, { x, y, size: layout.size * 0.92, flip }, () =>
      setting.traveller(pen, colourOf(seat), pose),
    );
  }
}

function lotus({ pen, layout, clock, open }) {
  if (open) placed(pen, { ...layout.lake, size: bloomSize(layout) }, () => bloom(pen, open, clock));
}

function heart({ pen, layout, faces, heart: seen }) {
  if (!seen) return;
  placed(pen, { ...layout.lake, size: bloomSize(layout), alpha: seen.alpha }, () =>
    portrait(pen, faces[seen.seat], HEART_RADIUS),
  );
}

function houses(now) {
  const { pen, layout, progress, clock, expelled, stores, lit, roofs, setting } = now;
  layout.seats.forEach(({ house }, seat) => {
    placed(pen, { ...house, size: layout.size }, () => {
      baskets(pen, Math.ceil(6 * (stores[seat] ?? 0)), setting.produce);
      if (lit.includes(seat)) {
        placed(pen, { y: 1.5 }, () => halo(pen, PORTRAIT_RADIUS + 1.5, clock * 0.3));
      }
      if (seat === expelled) bars(pen);
      if (!roofs[seat]?.some(({ kind }) => kind === "loss")) return;
      const size = ramp(progress, 0.62, 0.72) * fading(now);
      for (const side of [-1, 1]) {
        const flicker = Math.sin(clock * 11 + side + seat);
        placed(pen, { x: side * 29, y: 23, flip: side < 0, size }, () => flame(pen, flicker));
      }
    });
  });
}

function plates({ pen, layout, episode, expelled, holdings }) {
  if (layout.cramped && layout.seats.length > NAMES_WHEN_CRAMPED) return;
  layout.seats.forEach(({ house }, seat) => {
    const holding = seat === expelled ? "out" : layout.cramped ? "" : (holdings[seat] ?? "");
    const name = shortened(episode.names[seat], 13);
    nameplate(pen, layout, { x: house.x, y: house.y + 25 * layout.size }, name, holding);
  });
}

const fading = ({ progress }) => 1 - ramp(progress, 0.9, 1);
const route = ({ seats, lake }, { frm, to }) => ({
  from: seats[frm].pierEnd,
  to: seats[to].pierEnd,
  lake,
});

function parcels(now) {
  const { pen, layout, progress, gifts, burns } = now;
  const flown = ramp(progress, 0.44, 0.68);
  placed(pen, { alpha: fading(now) }, () => {
    for (const gift of gifts) giftArc(pen, route(layout, gift), flown);
    for (const burn of burns) burnArc(pen, route(layout, burn), flown, burn.weight);
  });
}

function arrows(now) {
  const { pen, layout, progress } = now;
  placed(pen, { alpha: fading(now) }, () => {
    for (const arrow of now.arrows) voteArc(pen, route(layout, arrow), ramp(progress, 0.05, 0.45));
  });
}

function figures(now) {
  const { pen, layout, progress, total, takings, roofs, setting } = now;
  if (layout.cramped) return;
  const size = layout.legible(14 * Math.min(1, layout.size), 10);
  const float = ({ x, y }, { kind, text, from = 0.64 }) => {
    const spot = { x, y: y - 8 * ramp(progress, from, 1), size: ramp(progress, from, from + 0.06) };
    placed(pen, { ...spot, alpha: fading(now) }, () => tag(pen, kind, text, size, setting.emblem));
  };
  const taken = (text) => ({ kind: "catch", text, from: LANDED - 0.04 });
  if (total) float(layout.lake, taken(total));
  layout.seats.forEach(({ house }, seat) => {
    const { x, y, reach } = travellerAt(now, seat);
    if (reach && takings[seat]) float({ x, y: y - 30 * layout.size }, taken(takings[seat]));
    roofs[seat]?.forEach((label, place, { length }) => {
      const side = 2 * place - (length - 1);
      float({ x: house.x + side * size * 1.5, y: house.y - 27 * layout.size }, label);
    });
  });
}
