// The first page: the games that one is in, and the ways into a new one.

import { call, nullOn, useToken } from "./api.js";
import { byId, complain, face, guarded, make, show } from "./dom.js";
import { hasLeft, isOwn } from "./links.js";
import { linkButton } from "./notices.js";
import { play, titleOf, wayOut } from "./rooms.js";
import { dropDrafts, lastRoom, ownToken, tokensFor } from "./storage.js";

/** @typedef {import("./api.js").Room} Room */
/** @typedef {import("./links.js").Access} Access */
/**
 * @typedef {object} Featured
 * @property {string} variant
 * @property {string} title
 * @property {string} summary
 * @property {string[]} pitch
 * @property {string} rivals
 * @property {string} length
 */
/** @typedef {{ name: string, game: string, summary: string, seats: number }} Variant */

const CAST = ["Asha", "Hugo", "Keiko", "Sefu", "Freya", "Omar", "Ximena"];

export async function showHome() {
  const token = ownToken();
  useToken(token ?? "");
  const [catalogue] = await Promise.all([
    token && call("GET", "catalogue").catch(nullOn(401)).catch(sayWhyKeptOut),
    listRooms(),
  ]);
  byId("cast").replaceChildren(...CAST.map(face));
  for (const id of ["ways", "others"]) byId(id).hidden = !catalogue?.may_open;
  byId("locked").hidden = Boolean(catalogue?.may_open);
  if (catalogue?.may_open) offerGames(catalogue);
  byId("locked").onsubmit = guarded(openPastedLink);
  // The list goes stale while another tab plays.
  document.onvisibilitychange = () => document.hidden || listRooms().catch(nullOn(0));
  show("home");
}

/** @param {import("./api.js").Refused} error */
function sayWhyKeptOut(error) {
  if (error.status !== 403) throw error;
  complain(error.message);
}

function openPastedLink() {
  const pasted = /** @type {HTMLInputElement} */ (byId("pasted")).value.trim();
  location.hash = pasted.includes("#") ? pasted.slice(pasted.indexOf("#")) : `token=${pasted}`;
}

/** @param {{ featured: Featured[], variants: Variant[] }} catalogue */
function offerGames({ featured: [usual, ...others], variants }) {
  byId("play-now-about").textContent = `You against ${usual.rivals}, ${usual.length}`;
  byId("play-now").onclick = starting("computer");
  byId("play-with-friends").onclick = starting("online");
  byId("practice").onclick = starting("practice");
  byId("other-games").replaceChildren(...others.map(otherGame), everyVariant(variants));
}

/**
 * A slow line shows that the tap was taken, and takes no second one.
 * @param {Parameters<typeof play>[0]} mode
 * @param {() => string | undefined} variant
 */
function starting(mode, variant = () => undefined) {
  return guarded(async ({ currentTarget }) => {
    if (document.querySelector("#home [aria-busy]")) return;
    const button = /** @type {HTMLElement} */ (currentTarget);
    button.ariaBusy = "true";
    try {
      await play(mode, variant());
    } catch (error) {
      button.ariaBusy = null;
      await listRooms().catch(nullOn(0));
      scrollTo(0, 0);
      throw error;
    }
  });
}

/** @param {() => string} variant */
function waysToPlay(variant) {
  return make(
    "div",
    { className: "choices" },
    make("button", { className: "primary", onclick: starting("computer", variant) }, "Play now"),
    make("button", { onclick: starting("online", variant) }, "Play with friends"),
  );
}

/**
 * @param {string} title
 * @param {string} summary
 * @param {HTMLElement[]} inside
 */
function folded(title, summary, ...inside) {
  const line = make("span", {}, make("strong", {}, title), " ", make("span", {}, summary));
  return make("details", { className: "game" }, make("summary", {}, line), inside);
}

/** @param {Featured} game */
function otherGame({ variant, title, summary, pitch, rivals, length }) {
  return folded(
    title,
    summary,
    ...pitch.map((line) => make("p", {}, line)),
    make("p", { className: "hint" }, `Alone against ${rivals}, it takes ${length}.`),
    waysToPlay(() => variant),
  );
}

/** @param {Variant[]} variants */
function everyVariant(variants) {
  const groups = [...new Set(variants.map(({ game }) => game))].map((game) => {
    const its = variants.filter((each) => each.game === game);
    const options = its.map(({ name }) => make("option", { value: name }, titleOf(name)));
    return make("optgroup", { label: titleOf(game) }, options);
  });
  const menu = make("select", { onchange: describe }, groups);
  const about = make("p", { className: "hint", ariaLive: "polite" });
  function describe() {
    const chosen = variants.find(({ name }) => name === menu.value);
    about.textContent = `${chosen?.summary}. ${chosen?.seats} seats.`;
  }
  describe();
  return folded(
    "More",
    "Longer games, and other rules",
    make("label", {}, "Game", menu),
    about,
    waysToPlay(() => menu.value),
  );
}

async function listRooms() {
  const barred = new Set();
  const lists = tokensFor(null).map(async (token) => {
    /** @type {{ rooms: Room[] } | null} */
    const list = await call("GET", "rooms", undefined, token).catch((error) => {
      if (error.status === 403) barred.add(token);
      return nullOn(401, 403)(error);
    });
    const rooms = list?.rooms.filter(({ home }) => home === "web") ?? [];
    return rooms.map((room) => ({ token, room }));
  });
  const seen = (await Promise.all(lists)).flat();
  const own = byRoom(seen.filter(({ room }) => isOwn(room)));
  const others = byRoom(seen.filter(({ room }) => !own.has(room.id)));
  // A game may end while its tab is closed, or go on while its player is timed out.
  const isLeft = (/** @type {string} */ id) =>
    !own.has(id) && !tokensFor(id).some((token) => barred.has(token));
  dropDrafts(isLeft);
  const last = lastRoom();
  const hasEnded = last && isLeft(last) && !others.has(last);
  fill("own-games", [...own.values()].map(ownGame));
  fill("open-tables", [...others.values()].map(openTable));
  byId("last-game").hidden = !hasEnded;
  byId("last-game").querySelector("a")?.setAttribute("href", `#room=${last}`);
}

/** @param {Access[]} seen */
const byRoom = (seen) => new Map(seen.map((each) => [each.room.id, each]));

/**
 * @param {string} id
 * @param {HTMLElement[]} items
 */
function fill(id, items) {
  byId(id).hidden = items.length === 0;
  byId(id)
    .querySelector("ul")
    ?.replaceChildren(...items);
}

/** @param {Access} access */
function ownGame({ room, token }) {
  const { label, run } = wayOut(room, token);
  const onclick = guarded(async () => {
    if (!(await run())) return;
    await listRooms();
    byId("play-now").focus();
  });
  const out = (room.opener || !hasLeft(room)) && make("button", { onclick }, label);
  return listed(room, linkButton("Go back", `#room=${room.id}`, true), out);
}

/** @param {Access} access */
function openTable({ room }) {
  const mayJoin = room.open_seats.length > 0;
  const href = mayJoin ? `#room=${room.id}` : `/lakes/${room.id}`;
  return listed(room, linkButton(mayJoin ? "Join" : "Watch", href));
}

/**
 * @param {Room} room
 * @param {(HTMLElement | false)[]} choices
 */
function listed({ variant, status, taken, seats, names, seat }, ...choices) {
  const name = seat === null ? undefined : names[seat];
  const underWay = name ? `You are ${name}` : "Under way";
  const state = status === "lobby" ? `Not started: ${taken} of ${seats} seats taken` : underWay;
  const about = make("span", { className: "hint" }, state);
  return make(
    "li",
    {},
    make("p", {}, make("strong", {}, titleOf(variant))),
    make("p", {}, name ? face(name) : null, about),
    make("div", { className: "choices" }, choices),
  );
}
