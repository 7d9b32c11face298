// A seat at a table, from its first step to its ending.

import { call } from "./api.js";
import { drawCard, lines, marked, rollOf } from "./cards.js";
import { Dashboard } from "./dashboard.js";
import { Dock } from "./dock.js";
import { byId, make, show } from "./dom.js";
import { Ending } from "./ending.js";
import { Moves } from "./moves.js";
import { dropDrafts, isFirstGameOf } from "./storage.js";
import { Story } from "./story.js";

/**
 * @import {Card, Room} from "./cards.js"
 * @import {Outcome} from "./ending.js"
 * @import {Spec} from "./forms.js"
 * @import {Entry} from "./story.js"
 * @typedef {{title: string, pitch: string[], status: Card, glance: string, floor: Card | null,
 *   tip: Card | null, forms: Record<string, Spec>, version: number | null, awaited: boolean,
 *   seconds: number | null, presence: string}} Screen
 * @typedef {{next: number, room: Room, messages: {kind: string}[], story: Entry[],
 *   retold: boolean, over: boolean, screen?: Screen, ending?: Outcome}} News
 * @typedef {{label: string, run: () => unknown}} Quit
 */

const ORDERS = "Your orders";

export class Table {
  #dock = new Dock();
  /** @type {Screen | null} */
  #screen = null;
  /** @type {Card | null} That of the last move, until it has been played. */
  #receipt = null;
  #next = 0;
  #room;
  #story;
  #dashboard;
  #moves;
  #ending;

  /**
   * @param {Room} room
   * @param {{playAgain: () => unknown, quit: Quit}} ways
   */
  constructor(room, { playAgain, quit }) {
    this.#room = room;
    this.#story = new Story(room);
    this.#dashboard = new Dashboard(room, quit);
    this.#moves = new Moves(room, this.#dock, (receipt) => this.#moved(receipt));
    this.#ending = new Ending(room, this.#story, this.#dock, playAgain);
    this.#dock.element.onclick = () => this.#story.release();
    const { header, panel } = this.#dashboard;
    const frame = make("iframe", { src: `/lakes/${room.id}?embed=1`, title: "The table, painted" });
    // The story says all that it shows, so keys and screen readers pass it by.
    const painting = make("div", { id: "painting", inert: true }, frame);
    byId("table").replaceChildren(header, panel, painting, this.#story.element, this.#dock.element);
    show("table");
  }

  /** @param {News} news Each answer of the long poll, from the first message on. */
  show(news) {
    const isNew = news.next !== this.#next;
    this.#next = news.next;
    if (news.messages.some(({ kind }) => kind === "closed_request")) this.#receipt = null;
    this.#story.tell(news.story, news.retold);
    if (news.screen) {
      this.#draw(news.screen, news.room.status === "paused");
    } else if (news.ending && (isNew || news.over)) {
      this.#leave(news.ending.verdict);
      this.#ending.show(news.ending);
    }
  }

  /** @param {string} reason */
  calledOff(reason) {
    this.#leave("");
    this.#ending.showCalledOff(reason);
  }

  /**
   * @param {Screen} screen
   * @param {boolean} isPaused
   */
  #draw(screen, isPaused) {
    const before = this.#screen;
    this.#screen = screen;
    // Practice teaches the rules as it goes.
    if (!before && !screen.tip) {
      const heading = make("h2", {}, "How to play");
      const pitch = make("div", { id: "pitch" }, heading, lines(...screen.pitch));
      // Friends have read it in the lobby, and have a clock to mind.
      this.#story.begin(pitch, isFirstGameOf(this.#room.variant) && this.#room.pace === "untimed");
    }
    if (before?.title !== screen.title || ![null, screen.version].includes(before.version)) {
      this.#receipt = null;
    }
    const isOut = !["here", "away"].includes(screen.presence);
    if (isOut) this.#receipt = null;
    const away = screen.presence === "away" && "You were away. Any move brings you back";
    const paused = isPaused && screen.presence === "here" && "The game is paused";
    const question = away || paused || screen.status.ask;
    // A clock beside the news that a player is out would seem to count down to their return.
    const seconds = isOut ? null : screen.seconds;
    this.#dashboard.show(screen);
    this.#dock.ask(question, screen.awaited && !isPaused, seconds);
    this.#moves.show(screen);
    this.#story.endWith(...this.#present(screen));
  }

  /** @param {Screen} screen */
  #present({ floor, tip, status }) {
    const room = this.#room;
    const parts = [];
    if (floor) {
      const order = floor.rows.length > 0 && rollOf(floor.rows, room);
      parts.push(make("div", { id: "floor" }, lines(floor.lead), order));
    }
    if (tip) parts.push(drawCard(tip, room, "tip"));
    if (this.#receipt) {
      const receipt = drawCard(this.#receipt, room, "receipt");
      receipt.append(...this.#moves.buttons(this.#receipt.controls));
      // The receipt is of the last move alone, and the others must not seem to be lost.
      const orders = status.sections[ORDERS] ?? [];
      if (orders.length > 1) {
        receipt.append(
          make("p", { className: "orders" }, marked(`${ORDERS}: ${orders.join(" · ")}`)),
        );
      }
      parts.push(receipt);
    }
    return parts;
  }

  /**
   * One's own orders are no news to a long poll, so the screen is fetched again.
   * @param {Card | null} receipt
   */
  async #moved(receipt) {
    this.#receipt = receipt;
    this.#dashboard.expand(false);
    if (!this.#screen) return;
    this.#story.endWith(...this.#present(this.#screen));
    if (receipt) this.#story.follow();
    // If this fails, so does the long poll, which says so and tries again.
    const path = `rooms/${this.#room.id}?after=${this.#next}&cards=1`;
    const news = await call("GET", path).catch(() => null);
    if (news?.screen && news.next === this.#next) {
      this.#draw(news.screen, news.room.status === "paused");
    }
  }

  /** @param {string} verdict */
  #leave(verdict) {
    this.#screen = null;
    this.#moves.close();
    dropDrafts((id) => id === this.#room.id);
    this.#dock.notify();
    this.#dashboard.finish(verdict);
  }
}
