// A Werewolf replay or live feed, checked.

import { checkedRecord, many } from "../parts/record.js";
import { fields, list, need, oneOf, optional, text, wholeNumber } from "../shell/checks.js";

export const SEATS = 7;
export const WOLVES = 2;

const role = oneOf("werewolf", "seer", "doctor", "villager");
const flag = optional(oneOf(true, false), false);

export function episodeOf(record, { highlights }) {
  const episode = checkedRecord(record, { highlights }, fieldsOf);
  const { days, roles } = episode;
  need(
    days.every(({ day }, place) => day === place + 1),
    "its days do not count up from 1",
  );
  need(
    days.slice(0, -1).every(({ exiled }) => exiled),
    "a day before the last exiles nobody",
  );
  const dead = days
    .flatMap(({ night, exiled }) => [night.died, exiled?.slot ?? null])
    .filter((seat) => seat !== null);
  need(new Set(dead).size === dead.length, "a player dies twice");
  need(
    dead.every((seat) => roles[seat]),
    "a dead player has no role",
  );
  if (episode.live) return episode;
  const wolves = wolvesOf(episode);
  need(wolves.length === WOLVES, `roles should have ${WOLVES} werewolves`);
  const left = wolves.filter((seat) => !dead.includes(seat)).length;
  const won = episode.winner === "village" ? !left : 2 * left >= SEATS - dead.length;
  need(won, "winner does not follow from who lives");
  return episode;
}

export const wolvesOf = ({ roles }) => [...roles.keys()].filter((at) => roles[at] === "werewolf");

function fieldsOf({ seats, live, seat, bySeat, sealed, maybePrivate }) {
  need(seats === SEATS || (live && !seats), `players should be a list of ${SEATS}`);
  const move = (own) =>
    fields({ slot: seat, reasoning: sealed(optional(text(2000))), auto: sealed(flag), ...own });
  const target = optional(seat);
  const nightMove = move({ type: oneOf("heal", "inspect", "kill"), target });
  const day = fields({
    day: wholeNumber(1, SEATS),
    night: fields({ moves: sealed(list(nightMove, 0, 4)), attacked: sealed(seat), died: target }),
    speeches: list(move({ text: text(2000) }), 0, SEATS),
    votes: list(move({ target }), 0, SEATS),
    exiled: optional(fields({ slot: seat, by_lot: flag })),
  });
  return {
    roles: live ? optional(bySeat(optional(role)), []) : bySeat(role),
    winner: maybePrivate(oneOf("village", "wolves")),
    floor: live ? target : () => null,
    days: live ? many(day, SEATS) : list(day, 1, SEATS),
  };
}

/** Those voted against, each with its `voters`, the most voted first. */
export function tallyOf(votes) {
  const targets = new Set(votes.map(({ target }) => target).filter((seat) => seat !== null));
  const votersOf = (seat) => votes.filter(({ target }) => target === seat).map(({ slot }) => slot);
  return [...targets]
    .map((seat) => ({ seat, voters: votersOf(seat) }))
    .sort((one, other) => other.voters.length - one.voters.length);
}

/** A seat's role if the watcher knows it at that beat, or else null. */
export const roleAt = ({ god, roles }, { kind, deaths }, seat) =>
  god || kind === "end" || deaths.some((death) => death.seat === seat) ? roles[seat] : null;
