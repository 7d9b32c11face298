// A game of Werewolf as beats. The god view has the same ones, and the night's moves too.
//
// A beat also has its `day`, whether it is `dark`, and the `deaths` and that day's `votes` so far.

import { paced } from "../parts/beats.js";
import { counted, listed, shortened } from "../shell/wording.js";
import { tallyOf, wolvesOf } from "./episode.js";

export const VICTORIES = { village: "The village wins", wolves: "The wolves win" };

const SECONDS = {
  deal: 3,
  night: 2.5,
  move: 2.5,
  morning: 3.5,
  speech: 2,
  vote: 1.5,
  exile: 4,
  end: 6,
};
const LETTERS_A_SECOND = 30;
const CAPTIONED_REASONING = 200;
const VERBS = { kill: "picks", heal: "covers", inspect: "inspects" };

const aRole = (role) => `${role === "seer" || role === "doctor" ? "the" : "a"} ${role}`;

export function beatsOf(episode) {
  const { days, winner, live, names, god } = episode;
  const beats = [];
  let now = { day: 0, title: "Werewolf", dark: false, deaths: [], votes: [] };
  const add = (kind, step, { lead, text, move, ...more }) => {
    const aside = (god && move?.reasoning) || "";
    const caption = { lead, text, aside: shortened(aside, CAPTIONED_REASONING) };
    const letters = (kind === "speech" ? text.length : 0) + caption.aside.length;
    const seconds = SECONDS[kind] + (live ? 0 : letters / LETTERS_A_SECOND);
    const link = { t: now.day, ...(step && { step }) };
    beats.push({ ...now, kind, seconds, still: 0.8, link, caption, aside, move, ...more });
  };
  const bury = (seat, cause) => (now.deaths = [...now.deaths, { seat, cause, day: now.day }]);
  const nightfall = (day) => {
    now = { ...now, day, title: `Night ${day}`, mark: "night", dark: true, votes: [] };
    add("night", null, { lead: now.title, text: "The village sleeps, and the wolves wake." });
  };

  add("deal", null, { lead: "The deal", text: deal(episode) });
  for (const day of days) {
    const { night, speeches, votes, exiled } = day;
    nightfall(day.day);
    const moves = god ? night.moves : [];
    moves.forEach((move, place) =>
      add("move", `move-${move.slot + 1}`, {
        ...nightMove(episode, move),
        moves: moves.slice(0, place + 1),
      }),
    );
    now = { ...now, title: `Day ${day.day}`, mark: "day", dark: false };
    if (night.died !== null) bury(night.died, "killed");
    add("morning", "dawn", { lead: `Dawn ${day.day}`, text: dawn(episode, night), night });
    for (const move of speeches) {
      const said = { lead: who(episode, move), text: move.text || "passes.", deed: !move.text };
      add("speech", `speech-${move.slot + 1}`, { ...said, move });
    }
    for (const move of votes) {
      now.votes = [...now.votes, move];
      const text = move.target === null ? "abstains." : `votes to exile ${names[move.target]}.`;
      add("vote", `vote-${move.slot + 1}`, { lead: who(episode, move), text, move });
    }
    if (!exiled) break;
    bury(exiled.slot, "exiled");
    add("exile", "exile", { lead: "Exile", text: exile(episode, day) });
  }
  if (winner) {
    const dark = winner === "wolves";
    now = { ...now, day: days.length + 1, title: "The end", mark: undefined, dark };
    add("end", null, { lead: VICTORIES[winner], text: ending(episode) });
  } else if (names.length && (!days.length || days.at(-1).exiled)) {
    nightfall(days.length + 1);
  }
  return live ? beats : paced(beats, { ...SECONDS, speech: 4 });
}

function who({ god, names, roles }, { slot, auto }) {
  return god ? `${names[slot]} (${roles[slot]}${auto ? ", gave no answer" : ""})` : names[slot];
}

const wolvesByName = (episode) => listed(wolvesOf(episode).map((seat) => episode.names[seat]));

function deal(episode) {
  if (episode.god) return `${wolvesByName(episode)} are the wolves, and only they know it.`;
  return "Two wolves hide among a seer, a doctor and three villagers. Can you tell which?";
}

function nightMove(episode, move) {
  const { names, roles } = episode;
  const { type, target } = move;
  const found = type === "inspect" && target !== null ? `, and finds ${aRole(roles[target])}` : "";
  const text = `${VERBS[type]} ${names[target] ?? "nobody"}${found}.`;
  return { lead: who(episode, move), text, move };
}

function dawn({ names, roles, god }, { died, attacked, moves }) {
  if (died === null) {
    return god ? `The wolves attacked ${names[attacked]}, whom the doctor saved.` : "Nobody died.";
  }
  const kills = god ? moves.filter(({ type, target }) => type === "kill" && target !== null) : [];
  const byLot = god && new Set(kills.map(({ target }) => target)).size !== 1;
  const how = byLot ? "chosen by lot and killed" : "killed";
  return `${names[died]} was ${how} in the night, and was ${aRole(roles[died])}.`;
}

function exile({ names, roles }, { votes, exiled: { slot, by_lot } }) {
  const most = tallyOf(votes)[0]?.voters.length ?? 0;
  const tie = most ? `by lot after a tie on ${counted(most, "vote")}` : "by lot, as all abstained";
  const how = by_lot ? tie : `with ${counted(most, "vote")} of ${votes.length}`;
  return `${names[slot]} is exiled ${how}, and was ${aRole(roles[slot])}.`;
}

function ending(episode) {
  const why = episode.winner === "village" ? "No wolf is left." : "They are as many as the rest.";
  return episode.live ? why : `${why} The wolves were ${wolvesByName(episode)}.`;
}
