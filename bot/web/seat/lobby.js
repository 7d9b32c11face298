// Waiting for friends.

import { call } from "./api.js";
import { rulesOf } from "./cards.js";
import { byId, guarded, make, show } from "./dom.js";

const PRACTICE = " This is a practice table: its opener chose the lake.";
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
const ONLY_HERE =
  "These links work only on this machine. For friends elsewhere, set OVERFISHED_HOST and OVERFISHED_PUBLIC_URL.";

export async function showLobby(room) {
  const path = `rooms/${room.id}`;
  const waiting = room.opener ? "" : " It begins when your host starts it.";
  byId("lobby-title").textContent = room.variant;
  byId("taken").textContent = `${room.taken} of ${room.seats} seats taken.${waiting}${room.practice ? PRACTICE : ""}`;
  if (!byId("lobby").hidden) return;
  byId("hosting").hidden = !room.opener;
  byId("start").onclick = guarded(() => call("POST", `${path}/start`, {}));
  byId("cancel").onclick = guarded(() => call("POST", `${path}/abort`));
  byId("invite").onclick = guarded(async () => addLink((await call("POST", `${path}/invitations`)).link));
  show("lobby");
  byId("lobby-rules").replaceChildren(...rulesOf(await call("GET", `${path}/rules`)));
}

function addLink(link) {
  const links = byId("links");
  if (!links.childElementCount && LOOPBACK.includes(new URL(link).hostname)) {
    links.append(make("p", { className: "hint" }, ONLY_HERE));
  }
  const field = make("input", { readOnly: true, value: link, onfocus: () => field.select() });
  links.append(make("label", {}, `Friend ${links.querySelectorAll("input").length + 1}`, field));
  field.focus();
}
