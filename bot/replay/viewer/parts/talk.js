// The beats of a game in which talk goes with each turn's move, and there may be hundreds of lines.

import { sum } from "../shell/wording.js";
import { EPISODE_SECONDS, paced } from "./beats.js";

const SPEECH_SECONDS = 3;
const PASSED_OVER_SECONDS = 1e-6;
const LIVE_SECONDS = { dawn: 0.5, speech: 2, turn: 3.4, collapse: 2 };
const LIVE_SPEECHES = 2;

/** When there is no time for all, those of more `weight` are played first. */
export const speechBeat = (speaker, lead, text, more = {}) => ({
  kind: "speech",
  seconds: SPEECH_SECONDS + text.length / 30,
  speaker,
  weight: 0,
  caption: { lead, text },
  ...more,
});

/** `beatsOf(turn)` has the turn's own beat among its speeches. `end` is null while it is live. */
export function talkativeBeats({ turns, live }, dawn, beatsOf, end) {
  const beats = [{ ...dawn, played: 0 }];
  for (const turn of turns) {
    const own = beatsOf(turn);
    const move = own.findIndex(({ kind }) => kind === "turn");
    own.forEach((beat, place) => {
      const link = { t: turn.t, step: place + 1 };
      beats.push({ title: own[move].title, link, played: turn.t - (place <= move), ...beat });
    });
  }
  if (end) beats.push({ ...end, played: turns.length });

  const least = { speech: SPEECH_SECONDS, turn: Math.max(1, Math.min(2.2, 150 / turns.length)) };
  const heard = new Set(live ? heardLive(beats) : heardIn(beats, least));
  let gathered = false;
  for (const beat of beats) {
    const speech = beat.kind === "speech";
    beat.still = 0.75;
    beat.passedOver = speech && !heard.has(beat);
    if (beat.passedOver) {
      beat.seconds = PASSED_OVER_SECONDS;
      continue;
    }
    [beat.opens, beat.closes, gathered] = [speech && !gathered, !speech && gathered, speech];
    if (live) beat.seconds = LIVE_SECONDS[beat.kind];
  }
  return live ? beats : paced(beats, least);
}

const heardLive = (beats) => ranked(beats).flatMap((own) => own.slice(0, LIVE_SPEECHES));

/** As many as there is time for: each turn's best, then each turn's second best, and so on. */
function heardIn(beats, least) {
  const others = beats.filter(({ kind }) => kind !== "speech");
  const taken = sum(others.map(({ kind, seconds }) => Math.min(seconds, least[kind] ?? seconds)));
  return ranked(beats)
    .flatMap((own) => own.map((beat, rank) => ({ beat, rank })))
    .sort((one, other) => one.rank - other.rank || other.beat.interest - one.beat.interest)
    .slice(0, Math.max(0, Math.floor((EPISODE_SECONDS - taken) / SPEECH_SECONDS)))
    .map(({ beat }) => beat);
}

/** Each turn's speeches, the weightiest first, and then those with most words new to the table. */
function ranked(beats) {
  const [known, byTurn] = [new Set(), []];
  for (const beat of beats.filter(({ kind }) => kind === "speech")) {
    const before = known.size;
    for (const [word] of beat.caption.text.toLowerCase().matchAll(/\p{L}+/gu)) known.add(word);
    beat.interest = 1000 * beat.weight + known.size - before;
    (byTurn[beat.link.t] ??= []).push(beat);
  }
  return byTurn.filter(Boolean).map((own) => own.sort((a, b) => b.interest - a.interest));
}
