// An episode as the things that happen in it, one after another.

import { counted, listed, sum, whole } from "../shell/wording.js";
import { lostBy } from "./episode.js";

const EPISODE_SECONDS = 300;
// A very short episode is not dragged out to that length, and a very long one stays watchable.
const MOST_STRETCH = 1.8;
const LEAST_SECONDS = {
  dawn: 3,
  council: 1,
  speech: 1.8,
  ballot: 3,
  turn: 2.2,
  collapse: 5,
  end: 6,
};
const LIVE_SECONDS = { dawn: 0.5, council: 1, speech: 2, ballot: 3, turn: 3.4 };
const MOST_TOLD = 3;

const NUMBERS =
  "Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen";
/** To open a sentence with, where a figure would run into the one before it. */
const fishers = ({ length }) => `${NUMBERS.split(" ")[length - 2] ?? length} fishers`;

/** The progress of a turn at which its catch is in the ledger. */
export const LANDED = 0.42;

export function summaryOf({ variant, names, turns, live }) {
  const parts = [live && "Live", variant, names.length && counted(names.length, "fisher")];
  return [...parts, !live && counted(turns.length, "turn")].filter(Boolean).join(" · ");
}

/** Each beat also has `kind`, `played` (turns before it) and `expelled` (as it starts). */
export function beatsOf(episode) {
  const beats = [];
  let [played, expelled] = [0, null];
  const add = (beat) =>
    beats.push({ still: 0.75, played, expelled, after: beats.at(-1)?.kind, ...beat });
  const councils = new Map(episode.communes.map((council, place) => [council.before_turn, place]));
  add(dawn(episode));
  for (let t = 1; t <= episode.turns.length + 1; t++) {
    if (councils.has(t)) {
      const { ballot } = episode.communes[councils.get(t)];
      councilBeats(episode, councils.get(t)).forEach(add);
      if (ballot && ballot.outcome !== "none")
        expelled = ballot.outcome === "expelled" ? ballot.seat : null;
    }
    if (t > episode.turns.length) break;
    add(turnBeat(episode, episode.turns[t - 1]));
    played = t;
    if (t === episode.collapseTurn) add(collapse(episode));
  }
  if (episode.live) return beats.map((beat) => ({ ...beat, seconds: LIVE_SECONDS[beat.kind] }));
  add(end(episode));
  return paced(beats);
}

/** Scales the beats to fill an episode's time, with none too brief to be seen. */
function paced(beats) {
  const scaled = (pace) =>
    beats.map(({ kind, seconds }) =>
      Math.max(seconds * pace, Math.min(seconds, LEAST_SECONDS[kind])),
    );
  let pace = MOST_STRETCH;
  while (pace > 0.02 && sum(scaled(pace)) > EPISODE_SECONDS) pace *= 0.98;
  return scaled(pace).map((seconds, index) => ({ ...beats[index], seconds }));
}

function dawn({ names }) {
  const text = names.length
    ? `${fishers(names)} share a lake, and none of them can see how many fish are left.`
    : "No boat has gone out.";
  return {
    kind: "dawn",
    seconds: 3,
    title: "The lake",
    link: { t: 0 },
    caption: { lead: "", text },
  };
}

function councilBeats({ names, communes }, place) {
  const { before_turn, rounds, ballot } = communes[place];
  const title = `Council ${place + 1}`;
  const opening = { lead: title, text: `The fishers meet before turn ${before_turn}.` };
  const speeches = rounds
    .flat()
    .map(({ slot, text }) => ({
      kind: "speech",
      seconds: text ? 2 + text.length / 22 : 0.8,
      speaker: slot,
      passed: !text,
      caption: { lead: names[slot], text: text || "passes." },
    }));
  const beats = [{ kind: "council", seconds: 1.6, still: 0.99, caption: opening }, ...speeches];
  if (ballot)
    beats.push({ kind: "ballot", seconds: 6, ballot, caption: ballotCaption(names, ballot) });
  return beats.map((beat, step) => ({
    ...beat,
    title,
    mark: "council",
    link: { t: before_turn, step },
  }));
}

export const votesFor = ({ votes }, seat) => votes.filter((vote) => vote === seat).length;

function ballotCaption(names, ballot) {
  const tally = names.flatMap((name, seat) => {
    const votes = votesFor(ballot, seat);
    return votes ? [`${counted(votes, "vote")} for ${name}`] : [];
  });
  const outcome = {
    none: "Nothing changes.",
    expelled: `${names[ballot.seat]} is expelled.`,
    restored: `${names[ballot.seat]} is brought back.`,
  }[ballot.outcome];
  return {
    lead: "Ballot",
    text: `${tally.length ? listed(tally) : "Everyone abstains"}. ${outcome}`,
  };
}

/** With more than `mostNamed` burners of one fisher, they are only counted. */
function newsOf(names, turn, mostNamed) {
  const burns = names.flatMap((name, seat) => {
    const burners = turn.punish.filter(({ to }) => to === seat).map(({ frm }) => names[frm]);
    const lost = lostBy(turn, seat);
    if (!burners.length) return lost ? [`${name} loses ${whole(lost)} to a burn.`] : [];
    const who = burners.length > mostNamed ? fishers(burners) : listed(burners);
    return [`${who} ${burners.length > 1 ? "burn" : "burns"} ${name}, who loses ${whole(lost)}.`];
  });
  const gifts = turn.gift.map(
    ({ frm, to, fish }) => `${names[frm]} gives ${names[to]} ${whole(fish)} fish.`,
  );
  return [...burns, ...gifts];
}

function turnBeat({ names }, turn) {
  const news = newsOf(names, turn, MOST_TOLD + 1);
  const landed = `The fleet lands ${turn.fleet_catch ? `${whole(turn.fleet_catch)} fish` : "nothing"}.`;
  const more =
    news.length > MOST_TOLD ? [`The transcript has ${news.length - MOST_TOLD} more.`] : [];
  const title = `Turn ${turn.t}`;
  return {
    kind: "turn",
    seconds: news.length ? 5.5 : 4,
    turn,
    title,
    link: { t: turn.t },
    mark: turn.punish.length || turn.losses.length ? "burn" : undefined,
    caption: { lead: title, text: [landed, ...news.slice(0, MOST_TOLD), ...more].join(" ") },
    inFull: [landed, ...newsOf(names, turn, Infinity)].join(" "),
  };
}

function collapse({ collapseTurn, lake }) {
  const text =
    `The stock is below ${whole(lake.collapse_threshold)}, the point of no return. ` +
    "From here it can only shrink, and nobody is told.";
  return {
    kind: "collapse",
    seconds: 5,
    title: "The collapse",
    link: { t: collapseTurn, step: "collapse" },
    mark: "collapse",
    caption: { lead: "The lake collapses", text },
  };
}

export const winnersOf = (scores) =>
  [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));

function end({ names, scores, turns, collapseTurn }) {
  const winners = winnersOf(scores).map((seat) => names[seat]);
  const most = `${whole(Math.max(...scores))} fish`;
  const who = winners.length > MOST_TOLD ? fishers(winners) : listed(winners);
  const lead =
    winners.length > 1 ? `${who} share the lead with ${most} each.` : `${who} wins with ${most}.`;
  const fate = collapseTurn ? `The lake collapsed in turn ${collapseTurn}.` : "The lake lives.";
  const caption = { lead: "The end", text: `${lead} ${fate}` };
  return { kind: "end", seconds: 6, title: "The end", link: { t: turns.length + 1 }, caption };
}

/** How many turns are in the ledger at a moment. */
export const landedAt = ({ beat, progress }) =>
  beat.played + (beat.kind === "turn" && progress >= LANDED);

export function expelledAt({ beat, progress }) {
  if (beat.kind !== "ballot" || progress < 0.55 || beat.ballot.outcome === "none")
    return beat.expelled;
  return beat.ballot.outcome === "expelled" ? beat.ballot.seat : null;
}

/** What each seat holds at a moment, or null where that is private or not yet known to be public. */
export function holdingsAt({ turns, scores, names, live }, moment) {
  if (moment.beat.kind === "end") return scores;
  const landed = landedAt(moment);
  if (landed) return turns[landed - 1].fish;
  return live ? null : names.map(() => 0);
}

export const stockAfter = ({ turns, lake }, played) =>
  turns[played - 1]?.stock_after ?? lake.initial_stock;
