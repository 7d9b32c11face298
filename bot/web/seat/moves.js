// Making a move: at one tap, through the presenter's cards of buttons, or in a form.

import { call } from "./api.js";
import { drawCard, lines } from "./cards.js";
import { make } from "./dom.js";
import { actionFrom, formFor } from "./forms.js";
import { draftsIn } from "./storage.js";

/**
 * @import {Action, Card, Control, Room} from "./cards.js"
 * @import {Dock} from "./dock.js"
 * @import {Spec} from "./forms.js"
 * @import {Screen} from "./table.js"
 * @typedef {{during: string, type: string, spec?: Spec}} Begun
 *   A move that is being made: the title of the steps that it is for, and its form if it has one.
 */

/** The name under which the open form is kept among the drafts, where no action's type is. */
const OPEN_FORM = "open form";

export class Moves {
  /** @type {Begun | null} */
  #begun = null;
  #screen = /** @type {Screen} */ ({});
  #room;
  #dock;
  #moved;
  #drafts;

  /**
   * @param {Room} room
   * @param {Dock} dock
   * @param {(receipt: Card | null) => void} moved Gets null if the move has been played.
   */
  constructor(room, dock, moved) {
    this.#room = room;
    this.#dock = dock;
    this.#moved = moved;
    this.#drafts = draftsIn(room.id, room.seat);
    dock.element.onkeydown = ({ key }) => {
      if (key === "Escape" && this.#begun) this.#cancel();
    };
  }

  /** @param {Screen} screen */
  show(screen) {
    const { title } = this.#screen;
    this.#screen = screen;
    this.#dock.offer(this.buttons(packed(screen.status.controls)));
    if (title === undefined) this.#reopen();
    else if (title !== screen.title && !this.#begun) this.#dock.notify();
    const begun = this.#begun;
    if (begun && (begun.during !== screen.title || !(begun.type in screen.forms))) {
      this.#overtake(begun);
    }
  }

  /** @param {Control[][]} rows */
  buttons(rows) {
    return this.#dock.buttons(rows, (control) => this.#press(control));
  }

  close() {
    this.#begun = null;
    this.#drafts.set(OPEN_FORM);
    this.#dock.cover();
  }

  #cancel() {
    this.close();
    this.#dock.notify();
  }

  /** @param {Control} control */
  async #press(control) {
    const { action } = control;
    if (action.type === "status") return this.close();
    const begun = { during: this.#screen.title, type: action.type ?? this.#begun?.type };
    if (control.composes || control.picker) {
      const next = await (control.composes
        ? this.#post("compose", { action })
        : this.#post("pick", action));
      if (next.action) return this.#act(next.action, begun.during);
      if (next.card) return this.#showCard(next.card, begun);
    }
    if (control.form) return this.#openForm(this.#screen.forms[action.type], begun.during, action);
    if (control.terms) return this.#confirm(control, begun);
    return this.#act(action, begun.during);
  }

  /**
   * @param {Card} card
   * @param {Begun} begun
   */
  #showCard(card, begun) {
    const canLeave = card.controls.flat().some(({ action }) => action.type === "status");
    const rows = this.buttons(card.controls);
    if (!canLeave) rows.at(-1)?.append(this.#cancelButton());
    this.#cover(begun, drawCard(card, this.#room), ...rows);
  }

  /**
   * @param {Control} control
   * @param {Begun} begun
   */
  #confirm({ label, action, terms }, begun) {
    const agree = this.#dock.button(label, () => this.#act(action, begun.during), true);
    const buttons = make("div", { className: "buttons" }, this.#cancelButton(), agree);
    this.#cover(begun, ...lines(terms), buttons);
  }

  /**
   * @param {Spec} spec
   * @param {string} during
   * @param {Action} chosen What the taps that led here have settled.
   */
  #openForm(spec, during, { target } = {}) {
    const drafts = this.#drafts;
    if (target !== undefined) drafts.set(spec.type, `target=${target}`);
    const form = formFor(spec, drafts.get(spec.type), (draft) => drafts.set(spec.type, draft));
    const send = make("button", { className: "primary" }, spec.label);
    form.append(make("div", { className: "buttons" }, send, this.#cancelButton()));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#dock.attempt(send, async () => {
        await this.#act(actionFrom(spec, form), during);
        drafts.set(spec.type);
      });
    };
    const begun = { during, type: spec.type, spec };
    drafts.set(OPEN_FORM, JSON.stringify(begun));
    this.#cover(begun, form);
  }

  #reopen() {
    const begun = JSON.parse(this.#drafts.get(OPEN_FORM) ?? "null");
    if (begun) this.#openForm(begun.spec, begun.during);
  }

  /**
   * @param {Begun} begun
   * @param {HTMLElement[]} contents
   */
  #cover(begun, ...contents) {
    this.#begun = begun;
    this.#dock.cover(...contents);
    if (begun.during !== this.#screen.title) this.#overtake(begun);
  }

  /**
   * The game has gone on while a move was being made. Nothing is sent until the player says so.
   * @param {Begun} begun
   */
  #overtake({ during, type, spec }) {
    const { title, status, forms } = this.#screen;
    const news = during === title ? "Your moment has passed" : `${during} is over`;
    if (!spec) {
      this.close();
      this.#dock.notify(`${news}, and that was not sent.`);
      return;
    }
    this.#dock.element.querySelector("form .primary")?.setAttribute("disabled", "");
    const isOffered = status.controls.flat().some(({ action }) => action.type === type);
    const keep = this.#dock.button(`Use it for ${title}`, () => this.#openForm(forms[type], title));
    this.#dock.notify(`${news}, and this was not sent. `, isOffered ? keep : "It is kept here.");
  }

  /**
   * @param {Action} action
   * @param {string} during
   */
  async #act(action, during) {
    const [{ version }, begun] = [this.#screen, this.#begun];
    const { receipt } = await this.#post("act", { seat: this.#room.seat, during, action }).catch(
      (error) => {
        // The refusal of a move that is no longer on offer is worded for programs.
        throw action.type in this.#screen.forms ? error : new Error("That came too late.");
      },
    );
    if (this.#begun === begun) this.close();
    this.#dock.notify();
    const isPending =
      this.#screen.title === during && [null, this.#screen.version].includes(version);
    this.#moved(isPending ? receipt : null);
  }

  #cancelButton() {
    return this.#dock.button("Cancel", () => this.close());
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  #post(route, body) {
    return call("POST", `rooms/${this.#room.id}/${route}`, body);
  }
}

/**
 * The presenter's rows are narrow. Those of lesser buttons are joined, to leave room for the story.
 * @param {Control[][]} rows
 */
function packed(rows) {
  const leading = rows.filter((row) => row.some((control) => control.primary));
  const lesser = rows.filter((row) => !leading.includes(row)).flat();
  return lesser.length > 0 ? [...leading, lesser] : leading;
}
