// The first page: open a lake, or go back to one.

import { call, keepToken, token } from "./api.js";
import { byId, complain, face, guarded, make, show } from "./dom.js";

const CAST = ["Asha", "Hugo", "Keiko", "Sefu", "Freya", "Omar", "Ximena"];

export async function showHome() {
  byId("cast").replaceChildren(...CAST.map(face));
  show("home");
  byId("unlock").onsubmit = guarded(async ({ target }) => {
    keepToken(target.elements.token.value);
    await showHome();
  });
  byId("unlock").hidden = Boolean(token());
  if (!token()) return;
  try {
    const [catalogue, { rooms }] = await Promise.all([call("GET", "catalogue"), call("GET", "rooms")]);
    offerVariants(catalogue);
    listRooms(rooms.filter((room) => room.home === "web"));
  } catch (error) {
    complain(error.message);
    byId("unlock").hidden = error.status !== 401;
  }
}

function offerVariants({ variants, may_open }) {
  const form = byId("open");
  const menu = form.elements.variant;
  menu.replaceChildren(...variants.map(({ name }) => make("option", { selected: name === "quick-lake" }, name)));
  menu.onchange = () => {
    const { summary, seats } = variants[menu.selectedIndex];
    byId("about").textContent = `${summary}. ${seats} seats.`;
  };
  menu.onchange();
  form.hidden = !may_open;
  byId("unlock").hidden = may_open;
  form.onsubmit = guarded(async ({ submitter }) => {
    const room = await call("POST", "rooms", { variant: menu.value, mode: submitter.value, kind: "person" });
    location.hash = `room=${room.id}`;
  });
}

function listRooms(rooms) {
  const items = rooms.map((room) => {
    const joinable = room.seated || room.open_seats.length > 0;
    const label = room.seated ? "Go back" : joinable ? "Join" : "Watch";
    const href = joinable ? `#room=${room.id}` : `/lakes/${room.id}`;
    const state = room.status === "lobby" ? `${room.taken} of ${room.seats} seats taken` : room.status;
    return make("li", {}, `${room.variant}, ${state}. `, make("a", { href }, label));
  });
  byId("rooms").hidden = items.length === 0;
  byId("rooms").querySelector("ul").replaceChildren(...items);
}
