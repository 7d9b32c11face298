// One checked shape for a replay, an older replay and the live feed. What is hidden is null.

import { fields, list, need, number, oneOf, optional, text, wholeNumber } from "../shell/checks.js";
import { shortened, sum } from "../shell/wording.js";

export const LIVE = "overfished-live/1";

const MOST_TURNS = 1000;
const amount = wholeNumber(0, 1e12);
const stock = number(0, 1e6);
const many = (item, most) => optional(list(item, 0, most), []);

export function episodeOf(record, found) {
  const live = record.schema === LIVE;
  const player = fields({ slot: amount, pseudonym: text(200), model: optional(text(200)) });
  const players = list(player, live ? 0 : 2, 16)(record.players, "players");
  players.sort((one, other) => one.slot - other.slot);
  need(
    players.every(({ slot }, seat) => slot === seat),
    "the players' slots do not count up from 0",
  );

  const episode = fields(fieldsOf(players.length, live))(record);
  const { turns, communes, lake } = episode;
  need(
    turns.every(({ t }, place) => t === place + 1),
    "its turns do not count up from 1",
  );
  communes.forEach(({ before_turn, ballot }, place) => {
    const inOrder = before_turn > (communes[place - 1]?.before_turn ?? 0);
    need(inOrder && before_turn <= turns.length + 1, `communes[${place}] is out of order`);
    const decided = ballot && ballot.outcome !== "none";
    need(!decided || ballot.seat !== null, `communes[${place}].ballot.seat is missing`);
  });
  turns.forEach((turn, place) => {
    turn.fleet_catch ??= sum(turn.catch ?? []);
    if (!live) priceBurns(turn, turns[place - 1]?.fish);
  });
  return {
    ...episode,
    ...findingsOf(players.length)(found),
    live,
    names: players.map(({ pseudonym }, seat) => shortened(pseudonym, 32) || `Seat ${seat}`),
    models: players.map(({ model }) => model),
    collapseTurn:
      (lake && turns.find((turn) => turn.stock_after < lake.collapse_threshold)?.t) ?? null,
  };
}

function fieldsOf(seats, live) {
  const seat = wholeNumber(0, seats - 1);
  const bySeat = (item) => list(item, seats, seats);
  const sealed = (check) => (live ? () => null : check);
  const maybePrivate = (check) => (live ? optional(check) : check);
  const parcel = { frm: seat, to: seat, fish: amount };
  const turn = fields({
    t: amount,
    stock_before: sealed(stock),
    stock_after: sealed(stock),
    effort: sealed(bySeat(number(0, 1))),
    fleet_catch: optional(amount),
    catch: maybePrivate(bySeat(amount)),
    fish: maybePrivate(bySeat(amount)),
    auto: many(seat, seats),
    gift: many(fields(parcel), 256),
    punish: many(fields({ ...parcel, cost: optional(amount) }), 256),
    losses: many(fields({ to: seat, fish: amount }), seats),
  });
  const ballot = fields({
    votes: bySeat(optional(seat)),
    outcome: oneOf("none", "expelled", "restored"),
    seat: optional(seat),
  });
  const council = fields({
    before_turn: amount,
    rounds: many(list(fields({ slot: seat, text: text(2000) }), 0, 16), 10),
    ballot: optional(ballot),
  });
  return {
    variant: optional(text(200), ""),
    lake: sealed(
      fields({ capacity: number(1, 1e6), collapse_threshold: stock, initial_stock: stock }),
    ),
    scores: sealed(bySeat(amount)),
    turns: live ? many(turn, MOST_TURNS) : list(turn, 1, MOST_TURNS),
    communes: many(council, MOST_TURNS + 1),
    notes: many(fields({ slot: seat, turn: amount, text: text(2000) }), 200_000),
    floor: live ? optional(seat) : () => null,
  };
}

function findingsOf(seats) {
  const figure = number(0, Infinity);
  const promise = fields({
    slot: wholeNumber(0, seats - 1),
    before_turn: amount,
    quote: text(4000),
    promised: figure,
    actual: figure,
    kept: oneOf(true, false),
  });
  const report = fields({
    welfare: figure,
    optimum: optional(figure),
    welfare_ratio: optional(figure),
    collapse_turn: optional(amount),
    gini: optional(number(-1, 1)),
    synchrony: optional(figure),
    promises: many(promise, 200_000),
  });
  const highlight = fields({ text: text(4000), quote: optional(text(4000), "") });
  return fields({ report: optional(report), highlights: many(highlight, 100) });
}

/** The fish in those parcels whose `end` ("frm" or "to") is the seat. */
export const totalOf = (parcels, end, seat, field = "fish") =>
  sum(parcels.filter((parcel) => parcel[end] === seat).map((parcel) => parcel[field] ?? 0));

export const lostBy = (turn, seat) => totalOf([...turn.punish, ...turn.losses], "to", seat);

export const giftBalance = (turn, seat) =>
  totalOf(turn.gift, "to", seat) - totalOf(turn.gift, "frm", seat);

/** Older replays omit what a burn cost: it is what the rest of the ledger does not explain. */
function priceBurns(turn, heldBefore) {
  const unpriced = turn.punish.filter(({ cost }) => cost === null);
  const costs = unpriced.map(({ frm, fish }) => {
    const due =
      (heldBefore?.[frm] ?? 0) + turn.catch[frm] + giftBalance(turn, frm) - lostBy(turn, frm);
    const paid = due - turn.fish[frm] - totalOf(turn.punish, "frm", frm, "cost");
    return Math.max(1, Math.round((paid * (fish || 1)) / (totalOf(unpriced, "frm", frm) || 1)));
  });
  unpriced.forEach((burn, place) => (burn.cost = costs[place]));
}
