// The rooms API, and the token that this tab uses for it.

export class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const place = () => new URLSearchParams(location.hash.slice(1));

export const currentRoom = () => place().get("room");

/** A seat link's token is kept beside the one that opens tables, and in its own tab comes first. */
export function takeTokenFromLink() {
  const token = place().get("token");
  if (!token) return;
  const room = currentRoom();
  if (room) {
    sessionStorage.setItem(`token:${room}`, token);
    localStorage.setItem("guestToken", token);
  } else {
    keepToken(token);
  }
  history.replaceState(null, "", room ? `/#room=${encodeURIComponent(room)}` : "/");
}

export const keepToken = (token) => localStorage.setItem("token", token.replace(/[^!-~]/g, ""));

export const token = () =>
  sessionStorage.getItem(`token:${currentRoom()}`) ?? localStorage.getItem("token") ?? localStorage.getItem("guestToken");

export async function call(method, path, body) {
  const request = { method, headers: { Authorization: `Bearer ${token()}` }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, request);
    answer = await response.json();
  } catch {
    throw new Refused(0, "The server cannot be reached. Your seat is kept; try again in a moment.");
  }
  if (!token()) throw new Refused(401, "Open the seat link that you were sent.");
  if (response.status === 401) throw new Refused(401, "That link or token no longer works. Ask for a new one.");
  if (!response.ok) throw new Refused(response.status, answer.error);
  return answer;
}
