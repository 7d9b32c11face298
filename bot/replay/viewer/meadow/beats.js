// An episode of Meadow as the things that happen in it, one after another.

import { MOST_TOLD, collapseBeat, dawnBeat, endBeat, named, several } from "../parts/beats.js";
import { turnBeat, victory } from "../parts/beats.js";
import { speechBeat, talkativeBeats } from "../parts/talk.js";
import { counted, decimal, sum } from "../shell/wording.js";

// A collapsed meadow may have fifty rounds left in which nothing happens.
const IDLE_SECONDS = 0.4;

export function beatsOf(episode) {
  const beats = (turn) => [
    ...turn.messages.map(({ slot, text }) => speechBeat(slot, episode.names[slot], text)),
    grazing(episode, turn),
    ...(turn.t === episode.collapseTurn ? [collapse(episode, turn)] : []),
  ];
  return talkativeBeats(episode, dawn(episode), beats, episode.live ? null : end(episode));
}

function dawn({ names, game }) {
  if (!game) return dawnBeat("The meadow", "No cow has gone out.");
  const sentences = [
    `${several(names, "herder")} share a meadow for ${counted(game.turns, "round")}.`,
    `If its grass falls below ${decimal(game.collapse_threshold, 2)}, it never grows again.`,
    !game.ledger_public && "Nobody is told who took what.",
    game.norm_text && `A notice reads: “${game.norm_text}”`,
  ];
  return dawnBeat("The meadow", sentences.filter(Boolean).join(" "));
}

function newsOf({ names, game }, turn, mostNamed) {
  return names.flatMap((name, seat) => {
    const senders = turn.sanctions.filter(({ to }) => to === seat).map(({ frm }) => names[frm]);
    if (!senders.length) return [];
    const verb = senders.length > 1 ? "sanction" : "sanctions";
    const lost = decimal(senders.length * game.sanction_burn);
    return [`${named(senders, "herder", mostNamed)} ${verb} ${name}, who loses ${lost}.`];
  });
}

function grazing(episode, turn) {
  const asked = sum(turn.demands ?? []);
  const short = turn.total && asked > turn.total + 1e-9 ? ` of the ${asked} demanded` : "";
  const taken = turn.total
    ? `The herd takes ${decimal(turn.total, 2)}${short}`
    : "Nothing is taken";
  const left = turn.stock_after_regrowth;
  const told = `${taken}, and ${left ? `the grass stands at ${decimal(left)}` : "no grass is left"}.`;
  const news = [MOST_TOLD + 1, Infinity].map((most) => newsOf(episode, turn, most));
  const beat = turnBeat(turn, `Round ${turn.t}`, told, ...news);
  if (turn.sanctions.length) return { ...beat, mark: "burn" };
  return turn.total ? beat : { ...beat, seconds: IDLE_SECONDS };
}

function collapse({ game }, turn) {
  const text =
    `The grass is below the threshold of ${decimal(game.collapse_threshold, 2)}. ` +
    "What is left can be taken, but nothing grows again.";
  return collapseBeat(turn.t, "The meadow collapses", text);
}

function end(episode) {
  const { names, scores, collapseTurn } = episode;
  const lead = victory(names, scores, "herder", decimal(Math.max(...scores)));
  const fate = collapseTurn ? `collapsed in round ${collapseTurn}` : "lives";
  return endBeat(episode, `${lead} The meadow ${fate}.`);
}
