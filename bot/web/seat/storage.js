// What this browser remembers. Each room's seat is kept apart, so that no link displaces another.

/** @typedef {"seats" | "invitations" | "drafts" | "variants"} Shelf */

const ROOMS_KEPT = 12;

/**
 * @param {Shelf} shelf
 * @returns {[room: string, value: string][]}
 */
const entries = (shelf) => JSON.parse(localStorage.getItem(shelf) ?? "[]");

/**
 * @param {Shelf} shelf
 * @param {string} room
 */
export const recall = (shelf, room) => new Map(entries(shelf)).get(room) ?? null;

/**
 * @param {Shelf} shelf
 * @param {string} room
 * @param {string} value
 */
export function remember(shelf, room, value) {
  const others = entries(shelf).filter(([each]) => each !== room);
  localStorage.setItem(shelf, JSON.stringify([[room, value], ...others].slice(0, ROOMS_KEPT)));
}

/**
 * What a seat wrote and did not send, by name. Another player may use this browser in that room.
 * @param {string} room
 * @param {number} seat
 */
export function draftsIn(room, seat) {
  const key = (/** @type {string} */ name) => `${seat}:${name}`;
  /** @returns {Record<string, string>} */
  const all = () => JSON.parse(recall("drafts", room) ?? "{}");
  return {
    get: (/** @type {string} */ name) => all()[key(name)],
    /** @type {(name: string, text?: string) => void} With no text, the draft is dropped. */
    set(name, text) {
      if (all()[key(name)] === text) return;
      remember("drafts", room, JSON.stringify({ ...all(), [key(name)]: text }));
    },
  };
}

/** @param {(room: string) => boolean} isOver */
export function dropDrafts(isOver) {
  localStorage.setItem("drafts", JSON.stringify(entries("drafts").filter(([id]) => !isOver(id))));
}

/**
 * Whether this browser is being told those rules for the first time. Asking counts as telling.
 * @param {string} variant
 */
export function isFirstGameOf(variant) {
  const isFirst = !recall("variants", variant);
  remember("variants", variant, "played");
  return isFirst;
}

/** The token that may open games. */
export const ownToken = () => localStorage.getItem("token");

/** @param {string} token */
export const keepOwnToken = (token) => localStorage.setItem("token", token);

export const lastRoom = () => localStorage.getItem("lastRoom");

/** @param {string} room */
export const keepLastRoom = (room) => localStorage.setItem("lastRoom", room);

/**
 * The tokens that may be good for that room, or with null for any.
 * @param {string | null} room
 */
export function tokensFor(room) {
  const seats = entries("seats").filter(([each]) => room === null || each === room);
  // Release 0.1.0 kept a friend's seat in these two places.
  const [inTab, latest] = [
    sessionStorage.getItem(`token:${room}`),
    localStorage.getItem("guestToken"),
  ];
  const tokens = [inTab, ...seats.map(([, token]) => token), ownToken(), latest];
  return [...new Set(tokens.flatMap((token) => token ?? []))];
}
