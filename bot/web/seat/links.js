// From a link to a seat. A browser has one seat in a room, whichever link it opens.

import { call, nullOn, Refused, useToken } from "./api.js";
import { make } from "./dom.js";
import { linkButton, showNotice } from "./notices.js";
import { keepLastRoom, keepOwnToken, ownToken, remember, tokensFor } from "./storage.js";

/** @typedef {import("./api.js").Room} Room */
/** @typedef {{ token: string, room: Room }} Access */

/** An `after` that is past every message, for when only the room is wanted. */
const NO_MESSAGES = 999_999_999;
const HOSTS_OWN = "That link is for your friends. You are the host, and have a seat already.";
const SEATED = "This browser already has a seat here. A second player needs a private window.";

/** A chat may wrap a link over lines, or take the sentence's full stop into it. */
const cleaned = (/** @type {string | null} */ text) => text?.replace(/[^\w-]/g, "") || null;

/** The address's `#` part, which no server is sent. */
export function readLink() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [room, token, invite] = ["room", "token", "invite"].map((key) => cleaned(parts.get(key)));
  return { room, token, invite };
}

/**
 * A link that does not work leaves the one that did in place.
 * @param {string} token
 */
export async function acceptOwnLink(token) {
  const catalogue = await call("GET", "catalogue", undefined, token);
  if (!catalogue.may_open) throw new Refused(403, "Part of that link is missing. Copy all of it.");
  keepOwnToken(token);
}

/**
 * Sit down in a room, or go back to the seat there. If neither can be done, show why.
 * @param {string} id
 * @param {{ token: string | null, invite: string | null }} link
 * @returns {Promise<{ warning: string } | null>}
 */
export async function enter(id, { token, invite }) {
  const offered = token ?? invite;
  const known = await bestOf(tokensFor(id), id, !offered);
  if (known && isOwn(known.room)) {
    const warning = known.room.opener ? HOSTS_OWN : SEATED;
    return sit(known, offered && offered !== known.token ? warning : "");
  }
  if (token) {
    const access = await look(token, id);
    if (access.room.seated && !access.room.opener) await askWhose();
    return sit(access);
  }
  if (known) return sit(known);
  if (!invite) {
    showNotice(
      "No seat here",
      "This browser has no seat in that game. Open the whole link that your host sent, " +
        "or ask them for a new one.",
    );
    return null;
  }
  const { room } = await look(invite, id);
  const guest = await call("POST", `rooms/${id}/guests`, undefined, invite).catch(nullOn(409));
  return guest ? sit({ token: guest.token, room }) : turnAway(room);
}

/** @param {Room} room */
export const isOwn = (room) => room.seated || room.opener;

/** @param {Room} room */
export const hasLeft = (room) => room.open_seats.some((seat) => seat === room.seat);

/**
 * @param {string} token
 * @param {string} id
 * @returns {Promise<Access>}
 */
async function look(token, id) {
  const { room } = await call("GET", `rooms/${id}?after=${NO_MESSAGES}`, undefined, token);
  return { token, room };
}

/**
 * @param {string[]} tokens
 * @param {string} id
 * @param {boolean} isOnlyWayIn If so, a player who is kept out is told why.
 */
async function bestOf(tokens, id, isOnlyWayIn) {
  const looks = tokens.map((token) => look(token, id).catch(nullOn(401, 404)));
  const answers = await Promise.all(looks.map((each) => each.catch(nullOn(403))));
  const found = answers.flatMap((each) => each ?? []);
  if (isOnlyWayIn && found.length === 0) await Promise.all(looks);
  return found.find(({ room }) => room.opener) ?? found.find(({ room }) => room.seated) ?? found[0];
}

/** A link for one friend may be opened on their second device, or by somebody else. */
function askWhose() {
  return new Promise((resolve) => {
    showNotice(
      "This seat is taken",
      "Somebody has already sat down with this link. If that was not you, ask your host for " +
        "another, or you would both play one seat.",
      make("button", { className: "primary", onclick: resolve }, "That was me"),
    );
  });
}

/** @param {Access} access */
async function sit({ token, room }, warning = "") {
  useToken(token);
  if (token !== ownToken()) remember("seats", room.id, token);
  history.replaceState(null, "", `/#room=${room.id}`);
  if (!room.seated || hasLeft(room)) {
    const sitting = call("POST", `rooms/${room.id}/seats/any`, { kind: "person" });
    if (!(await sitting.catch(nullOn(409)))) return turnAway(room);
  }
  keepLastRoom(room.id);
  return { warning };
}

/** @param {Room} room */
function turnAway({ id, status }) {
  const watch = linkButton("Watch", `/lakes/${id}`, true);
  if (status === "aborted") {
    showNotice("This game was called off", "Ask your host for a link to the next one.");
  } else if (status === "finished") {
    const replay = linkButton("Watch the replay", `/replays/${id}`, true);
    showNotice("This game is over", "Ask your host for a link to the next one.", replay);
  } else if (status === "lobby") {
    showNotice("Every seat is taken", "You can still watch, once it starts.", watch);
  } else {
    showNotice("This game has started", "It has no seat left for you, but you can watch.", watch);
  }
  return null;
}
