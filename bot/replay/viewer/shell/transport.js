// Playing a replay: the buttons, the timeline and the keys.

import { byId, html, setText } from "./dom.js";
import { Playhead, animation } from "./playhead.js";
import { minutes } from "./wording.js";

const ICONS = { Play: "M8 5v14l11-7z", Pause: "M7 5h4v14H7zM13 5h4v14h-4z" };

export class Transport {
  playing = false;

  #run = animation((seconds) => {
    if (!this.playing) return false;
    const time = this.head.time + seconds * Number(byId("speed").value);
    this.seek(time < this.head.length ? time : 0);
    return true;
  });

  constructor(stage) {
    this.stage = stage;
    byId("play").addEventListener("click", () => this.play(!this.playing));
    byId("back").addEventListener("click", () => this.goTo(this.head.index - 1));
    byId("forward").addEventListener("click", () => this.goTo(this.head.index + 1));
    byId("seek").addEventListener("input", (event) => this.seek(event.target.valueAsNumber));
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  load(beats) {
    this.head = new Playhead(beats);
    byId("seek").max = this.head.length;
    byId("marks").replaceChildren(...marks(this.head));
  }

  play(playing) {
    this.playing = playing;
    const label = playing ? "Pause" : "Play";
    byId("play").setAttribute("aria-label", label);
    byId("play").querySelector("path").setAttribute("d", ICONS[label]);
    // Read aloud only when stepping: captions that play would talk over each other.
    byId("said").setAttribute("aria-live", playing ? "off" : "polite");
    if (playing) this.#run();
  }

  seek(time) {
    this.head.seek(time);
    this.#show();
  }

  goTo(index) {
    // Play would leave such a beat at once.
    if (this.head.beats[index]?.passedOver) this.play(false);
    this.head.goTo(index, { still: !this.playing });
    this.#show();
  }

  #show() {
    const { moment, time, length } = this.head;
    this.stage.show(moment);
    byId("seek").value = time;
    byId("seek").setAttribute("aria-valuetext", moment.beat.title);
    byId("timeline").style.setProperty("--played", time / length);
    setText(byId("moment"), moment.beat.title);
    setText(byId("clock"), `${minutes(time)} / ${minutes(length)}`);
  }

  #step(direction, toMark) {
    const { beats } = this.head;
    const opensMark = (at) => beats[at].mark && !sameRun(beats[at], beats[at - 1]);
    let index = this.head.index + direction;
    while (toMark && beats[index] && !opensMark(index)) index += direction;
    this.goTo(index);
  }

  #changeSpeed(direction) {
    const speed = byId("speed");
    speed.selectedIndex = Math.min(speed.length - 1, Math.max(0, speed.selectedIndex + direction));
  }

  #press(event) {
    const { key, target, shiftKey } = event;
    const usesKey = target.closest(key === " " ? "button, select, summary" : "select");
    if (!this.head || usesKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = {
      " ": () => this.play(!this.playing),
      k: () => this.play(!this.playing),
      ArrowLeft: () => this.#step(-1, shiftKey),
      ArrowRight: () => this.#step(1, shiftKey),
      Home: () => this.goTo(0),
      End: () => this.goTo(Infinity),
      "-": () => this.#changeSpeed(-1),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
    }[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

const sameRun = (one, other) => one.title === other?.title && one.mark === other.mark;

/** One mark for each run of marked beats that share a title. */
function marks({ beats, starts, length }) {
  const runs = [];
  beats.forEach(({ mark, title, seconds }, index) => {
    if (!mark) return;
    if (!sameRun({ mark, title }, runs.at(-1)))
      runs.push({ mark, title, start: starts[index], seconds: 0 });
    runs.at(-1).seconds += seconds;
  });
  return runs.map(({ mark, title, start, seconds }) => {
    const element = html("i", { class: mark, "data-title": title });
    element.style.left = `${(100 * start) / length}%`;
    element.style.width = `${(100 * seconds) / length}%`;
    return element;
  });
}
