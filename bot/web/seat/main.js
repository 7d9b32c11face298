// Follows the room in the address from its lobby to its replay, or shows the first page.

import { call, currentRoom, takeTokenFromLink } from "./api.js";
import { complain } from "./dom.js";
import { showHome } from "./home.js";
import { showLobby } from "./lobby.js";
import { Table } from "./table.js";

const RETRY_MILLISECONDS = 2000;
const AT_THE_SCORES = "t=9999&paused=1";

async function follow(id) {
  const path = `rooms/${encodeURIComponent(id)}`;
  let after = 0;
  let table = null;
  let cutOff = false;

  async function refresh() {
    const asked = after;
    const { screen } = await call("GET", `${path}?after=${asked}&cards=1`);
    if (screen && asked === after) table.draw(screen);
  }

  const first = await call("GET", path);
  if (!first.over && !first.room.seated) await call("POST", `${path}/seats/any`, { kind: "person" });
  for (;;) {
    let news;
    try {
      news = await call("GET", `${path}?after=${after}&wait=${cutOff ? 0 : 1}&cards=1`);
    } catch (error) {
      if (error.status && error.status < 500 && error.status !== 429) throw error;
      complain(error.message);
      cutOff = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      continue;
    }
    if (cutOff) complain("");
    cutOff = false;
    const { room, messages, screen } = news;
    if (room.status === "finished") return location.replace(`/replays/${room.id}?${AT_THE_SCORES}`);
    if (room.status === "aborted") throw new Error("That game was called off.");
    if (!room.seated) throw new Error("Somebody else has that seat now.");
    if (screen) {
      table ??= new Table(room, refresh);
      table.hear(messages);
      table.draw(screen);
    } else {
      await showLobby(room);
    }
    after = news.next;
  }
}

takeTokenFromLink();
addEventListener("hashchange", () => location.reload());
try {
  await (currentRoom() ? follow(currentRoom()) : showHome());
} catch (error) {
  history.replaceState(null, "", "/");
  await showHome();
  complain(error.message);
}
