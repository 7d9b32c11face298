// The scrolling story of a game, newest at the bottom.

import { drawCard } from "./cards.js";
import { make, replace } from "./dom.js";

/**
 * @import {Card, Room} from "./cards.js"
 * @typedef {{kind: "heading" | "ledger" | "public" | "private", card: Card}} Entry
 */

const AT_THE_END_PIXELS = 30;

export class Story {
  #log = make("div", { id: "story", role: "log", ariaLabel: "The story so far" });
  #tail = make("div", { id: "now", ariaLive: "polite" });
  #jump = make("button", { id: "jump", hidden: true, onclick: () => this.#readOn() });
  #scroller = make("div", { id: "scroller", tabIndex: 0, role: "region", ariaLabel: "The game" });
  /** Whether new entries are scrolled to, as they are unless the reader has gone back. */
  #following = true;
  /** @type {HTMLElement | null} The first of the latest news, which following keeps in view. */
  #anchor = null;
  /** @type {HTMLElement | null} What stays in view, whatever is said, until it has been read. */
  #unread = null;
  #scrolledTo = 0;
  #room;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    const column = make("div", { id: "column" }, this.#log, this.#tail);
    this.#scroller.append(column);
    this.element = make("div", { id: "reading" }, this.#scroller, this.#jump);
    this.#scroller.onscroll = () => this.#noteScrolling();
    const resizing = new ResizeObserver(() => this.#settle());
    for (const each of [this.#scroller, column]) resizing.observe(each);
  }

  /**
   * @param {HTMLElement} opening What stands above the first entry.
   * @param {boolean} isHeld Whether it stays in view until the reader moves on.
   */
  begin(opening, isHeld) {
    this.#log.before(opening);
    if (isHeld) this.#anchor = this.#unread = opening;
  }

  /** The reader is done with the opening. */
  release() {
    if (this.#unread) this.follow();
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} retold Whether they replace all that was told before.
   */
  tell(entries, retold) {
    if (retold) this.#log.replaceChildren();
    if (entries.length === 0) return;
    const isNews = this.#log.hasChildNodes();
    const drawn = entries.map(({ kind, card }) =>
      kind === "heading"
        ? make("h2", { className: "chapter" }, card.title)
        : drawCard(card, this.#room, kind),
    );
    const secrets = drawn.filter((each) => each.matches(".private"));
    this.#log.append(...drawn);
    // A run of private entries has one mark.
    for (const each of secrets.filter((it) => !it.matches(".private + .private"))) {
      each.prepend(make("p", { className: "seal" }, "🔒 Private"));
    }
    if (secrets.length > 0) this.#unread = null;
    this.#anchor = (isNews && secrets[0]) || this.#unread;
    if (!this.#following && (this.#jump.hidden || secrets.length > 0)) {
      this.#offerJump(secrets.length > 0 ? "🔒 Private news ↓" : "New ↓");
    }
    this.#settle();
  }

  /** @param {HTMLElement[]} elements What holds only for now, and stands under the last entry. */
  endWith(...elements) {
    replace(this.#tail, elements);
    this.#settle();
  }

  /** @param {HTMLElement | null} anchor Scrolls to the end, or only as far as keeps this in view. */
  follow(anchor = null) {
    this.#following = true;
    this.#anchor = anchor;
    this.#unread = null;
    this.#settle();
  }

  #readOn() {
    this.follow(this.#following ? null : this.#anchor);
    this.#scroller.focus();
  }

  #settle() {
    if (!this.#following) return;
    const scroller = this.#scroller;
    scroller.scrollTop = scroller.scrollHeight;
    if (this.#anchor?.isConnected) {
      const { top } = scroller.getBoundingClientRect();
      scroller.scrollTop -= Math.max(top - this.#anchor.getBoundingClientRect().top, 0);
    }
    this.#scrolledTo = scroller.scrollTop;
    this.#offerJump(this.#isAtTheEnd() ? "" : "More ↓");
  }

  #noteScrolling() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    // A window that grows pulls the story down, which is not the reader's doing.
    const left = Math.min(this.#scrolledTo, scrollHeight - clientHeight);
    if (this.#following && Math.abs(scrollTop - left) < 2) return;
    this.#following = this.#isAtTheEnd();
    if (this.#unread) this.#anchor = this.#unread = null;
    if (!this.#following) return;
    this.#anchor = null;
    this.#scrolledTo = scrollTop;
    this.#offerJump("");
  }

  #isAtTheEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight < AT_THE_END_PIXELS;
  }

  /** @param {string} label */
  #offerJump(label) {
    Object.assign(this.#jump, { textContent: label, hidden: !label });
  }
}
