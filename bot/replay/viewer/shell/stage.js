// The painting, its caption and the panels beside it, for whichever game is showing.

import { byId, setText } from "./dom.js";

const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");
const SHORT_CAPTION = 150;

export class Stage {
  #canvas = byId("painting");
  #cast = "";
  #moment = null;

  constructor(faces) {
    this.faces = faces;
    new ResizeObserver(() => this.#moment && this.show(this.#moment)).observe(this.#canvas);
  }

  /** Returns the tools that a game's panels and report are made with. */
  present(game, episode, title, goTo) {
    const tools = { faces: this.faces.of(episode.names), goTo };
    // Painting the backdrop is slow, and a live table's next record needs no new one.
    const cast = JSON.stringify([game.schemas, episode.names]);
    if (cast !== this.#cast) this.paint = game.scene(this.#canvas, tools.faces);
    [this.#cast, this.episode, this.#moment] = [cast, episode, null];
    this.panels = game.panels(episode, tools);
    byId("panels").replaceChildren(this.panels.element);
    document.title = title || game.title;
    setText(byId("title"), document.title);
    setText(byId("subtitle"), episode.summary);
    // An unseen copy of the longest caption keeps the page from jumping as captions change.
    const length = ({ lead, text, aside }) =>
      lead.length + text.length + (aside ? aside.length + SHORT_CAPTION : 0);
    const captions = episode.beats.map((beat) => beat.caption);
    caption(
      byId("longest"),
      captions.reduce((one, other) => (length(other) > length(one) ? other : one)),
    );
    return tools;
  }

  show(moment) {
    const changed = moment.beat !== this.#moment?.beat;
    this.#moment = moment;
    if (STILLNESS.matches) moment = { ...moment, progress: moment.beat.still, clock: 0 };
    if (changed) {
      caption(byId("said"), moment.beat.caption);
      byId("caption").scrollTop = 0;
    }
    this.panels.show(moment);
    if (!this.#fitCanvas()) return;
    const description = this.paint(this.episode, moment);
    if (description !== this.#canvas.ariaLabel)
      this.#canvas.setAttribute("aria-label", description);
  }

  #fitCanvas() {
    const canvas = this.#canvas;
    // Finer than a plain screen needs, for the sake of thin lines and of saved pictures.
    const density = Math.min(2.5, Math.max(1.5, devicePixelRatio));
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * density),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    return canvas.clientWidth >= 100 && canvas.clientHeight >= 100;
  }
}

function caption(paragraph, { lead, text, aside = "" }) {
  [lead, text, aside].forEach((words, place) => setText(paragraph.children[place], words));
  paragraph.classList.toggle("short", text.length <= SHORT_CAPTION);
}

/** A few words over the painting, or none. */
export const notice = (text) => setText(byId("notice"), text);
