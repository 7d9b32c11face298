// One checked shape for a replay, a published replay and the live feed. What is hidden is null.

import { landedAt } from "../parts/beats.js";
import { MOST_TURNS, amount, checkedRecord, many, quantity } from "../parts/record.js";
import { fields, list, number, oneOf, optional, text, wholeNumber } from "../shell/checks.js";
import { sum } from "../shell/wording.js";

export function episodeOf(record, found) {
  const episode = checkedRecord(record, found, fieldsOf);
  const { game, turns, live } = episode;
  for (const turn of turns) turn.total ??= sum(turn.harvests ?? []);
  const fell = (turn) =>
    live ? turn.collapsed : turn.stock_after_harvest < game.collapse_threshold;
  return { ...episode, collapseTurn: turns.find(fell)?.t ?? null };
}

function fieldsOf({ seats, seat, bySeat, sealed, maybePrivate, turnsOf }) {
  const [score, flag] = [number(-1e12, 1e12), oneOf(true, false)];
  const terms = fields({
    turns: wholeNumber(1, MOST_TURNS),
    stock_start: quantity,
    stock_capacity: number(Number.MIN_VALUE, 1e12),
    collapse_threshold: quantity,
    max_harvest: wholeNumber(1, 1e6),
    ledger_public: flag,
    sanctions_enabled: flag,
    sanction_cost: quantity,
    sanction_burn: quantity,
    norm_text: optional(text(2000), ""),
  });
  const turn = fields({
    t: amount,
    stock_after_harvest: sealed(quantity),
    stock_after_regrowth: quantity,
    collapsed: optional(flag),
    total: optional(quantity),
    demands: sealed(bySeat(quantity)),
    harvests: maybePrivate(bySeat(quantity)),
    scores: maybePrivate(bySeat(score)),
    sanctions: many(fields({ frm: seat, to: seat }), seats),
    messages: many(fields({ slot: seat, text: text(2000) }), seats),
    auto: many(seat, seats),
  });
  return { game: seats ? terms : () => null, scores: sealed(bySeat(score)), turns: turnsOf(turn) };
}

/** Softmax's own replays have no schema and no names, and count their rounds from 0. */
export function fromPublished(record) {
  if (record?.schema !== undefined || !record?.config || !Array.isArray(record.frames)) return null;
  const sanction = fields({ by: amount, target: amount });
  const frame = fields({ round: amount, sanctions: many(sanction, 16) });
  const frames = list(frame, 1, MOST_TURNS)(record.frames, "frames");
  const { config, condition, seat_models } = record;
  const seats = wholeNumber(2, 16)(config.num_players, "config.num_players");
  return {
    schema: "meadow-replay/1",
    variant: condition,
    game: { ...config, turns: config.rounds },
    players: Array.from({ length: seats }, (_, slot) => ({
      slot,
      pseudonym: `P${slot}`,
      model: seat_models?.[slot],
    })),
    scores: record.frames.at(-1).scores,
    turns: frames.map(({ round, sanctions }, place) => ({
      ...record.frames[place],
      t: round + 1,
      sanctions: sanctions.map(({ by, target }) => ({ frm: by, to: target })),
    })),
  };
}

/** How many of a round's sanctions have the seat at that `end`, "frm" or "to". */
export const sanctionsOf = (turn, end, seat) =>
  turn.sanctions.filter((sanction) => sanction[end] === seat).length;

/** Each seat's score at a moment, or null where that is private. */
export function scoresAt({ turns, names }, moment) {
  const landed = landedAt(moment);
  return landed ? turns[landed - 1].scores : names.map(() => 0);
}
