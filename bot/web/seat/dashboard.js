// The top of the table: who you are, your dashboard, and the menu with the rules.

import { call } from "./api.js";
import { drawCard, lines, marked, rulesOf } from "./cards.js";
import { face, guarded, make } from "./dom.js";

/**
 * @import {Room} from "./cards.js"
 * @import {Quit, Screen} from "./table.js"
 */

export class Dashboard {
  #you = make("span", { id: "you" });
  #holding = make("span", { id: "holding" });
  #glance = make("span", { id: "glance" });
  #toggle = make("button", { id: "self", ariaExpanded: "false" });
  #pitch = make("div");
  #leaving = make("button");
  #room;
  panel = make("section", { id: "dashboard", ariaLabel: "Your dashboard", tabIndex: 0 });

  /**
   * @param {Room} room
   * @param {Quit} quit
   */
  constructor(room, quit) {
    this.#room = room;
    const name = room.names[room.seat];
    this.#you.textContent = `You are ${name}`;
    this.#toggle.append(face(name), this.#you, " ", this.#holding, " ", this.#glance);
    this.#toggle.onclick = () => this.expand(this.#toggle.ariaExpanded === "false");
    const menu = this.#menu(quit);
    const open = make("button", { id: "help", onclick: () => menu.showModal() }, "Menu");
    this.header = make("header", {}, make("h1", {}, this.#toggle), open, menu);
    for (const each of [this.header, this.panel]) {
      each.onkeydown = ({ key }) => {
        if (key === "Escape") this.expand(false);
      };
    }
  }

  /** @param {Screen} screen */
  show({ status, glance, pitch }) {
    this.#you.textContent = status.title;
    this.#holding.replaceChildren(...marked(status.lead.split("\n")[0]));
    this.#glance.replaceChildren(...marked(glance));
    const card = drawCard({ ...status, title: "", remarks: [] }, this.#room);
    this.panel.replaceChildren(card);
    // The header has the card's first line, which may be all of it.
    this.#toggle.disabled = this.panel.hidden = card.children.length < 2;
    this.#pitch.replaceChildren(make("h2", {}, "How to play"), ...lines(...pitch));
  }

  /** @param {string} verdict */
  finish(verdict) {
    this.#you.textContent = `You were ${this.#room.names[this.#room.seat]}`;
    this.#holding.replaceChildren(...marked(verdict));
    this.#glance.replaceChildren();
    this.#leaving.remove();
    this.expand(false);
    this.#toggle.disabled = this.panel.hidden = true;
  }

  /** @param {boolean} open A wide screen shows the panel either way. */
  expand(open) {
    this.#toggle.ariaExpanded = String(open);
    this.panel.classList.toggle("open", open);
  }

  /** @param {Quit} quit */
  #menu(quit) {
    const rules = make("div", { className: "rules" });
    const read = async () =>
      rules.replaceChildren(...rulesOf(await call("GET", `rooms/${this.#room.id}/rules`)));
    const full = make("details", { ontoggle: guarded(read) }, make("summary", {}, "Full rules"));
    full.append(rules);
    const back = make("button", { className: "primary" }, "Back to the game");
    const home = make("a", { href: "/" }, "Home");
    const buttons = make("div", { className: "buttons" }, back, home, this.#leaving);
    const menu = make("dialog", { ariaLabel: "Menu" }, buttons, this.#pitch, full);
    back.onclick = () => menu.close();
    this.#leaving.textContent = quit.label;
    this.#leaving.onclick = guarded(() => {
      menu.close();
      return quit.run();
    });
    return menu;
  }
}
