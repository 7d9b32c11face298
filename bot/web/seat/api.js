// The rooms API. Its refusals are reworded where they would speak to a programmer.

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} variant
 * @property {"lobby" | "running" | "paused" | "finished" | "aborted"} status
 * @property {string} home
 * @property {string} pace
 * @property {boolean} practice
 * @property {number} seats
 * @property {number} taken
 * @property {number[]} open_seats
 * @property {boolean} seated
 * @property {number | null} seat
 * @property {boolean} opener
 * @property {string[]} names
 */

/** @type {Record<number, string>} */
const REWORDED = {
  401: "That link is cut short, or no longer works. Copy all of it, or ask for a new one.",
  404: "That game is no longer here.",
};
const UNREACHABLE = "The game cannot be reached just now. Nothing is lost; try again in a moment.";

export class Refused extends Error {
  /**
   * @param {number} status It is 0 if there was no answer.
   * @param {string} message
   * @param {boolean} mayPass Whether the same call may work in a moment.
   */
  constructor(status, message, mayPass = false) {
    super(message);
    this.status = status;
    this.mayPass = mayPass;
  }
}

let usual = "";

/** @param {string} token The one that this page's calls are made with. */
export function useToken(token) {
  usual = token;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, token = usual) {
  const headers = { Authorization: `Bearer ${token}` };
  let response;
  let answer;
  try {
    response = await fetch(`/api/${path}`, { method, headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Refused(0, UNREACHABLE, true);
  }
  const { ok, status } = response;
  if (ok) return answer;
  const mayPass = status >= 500 || response.headers.has("Retry-After");
  throw new Refused(status, REWORDED[status] ?? answer.error ?? UNREACHABLE, mayPass);
}

/**
 * A handler for `catch`, which turns refusals with these statuses into null.
 * @param {number[]} statuses
 */
export const nullOn =
  (...statuses) =>
  (/** @type {unknown} */ error) => {
    if (error instanceof Refused && statuses.includes(error.status)) return null;
    throw error;
  };

/** @param {number} seconds */
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
