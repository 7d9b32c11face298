// The canvas: keeps the still parts of the painting, in health and in sickness, between frames.

import { placed, scatter } from "./brush.js";
import { frame } from "./frame.js";
import { portrait, warehouse } from "./harbour.js";
import { landscape } from "./landscape.js";
import { layOut } from "./layout.js";
import { colourOf } from "./palette.js";

export const PORTRAIT_RADIUS = 20.5;

export class Cloth {
  #backdrops = new Map();
  #paintedFor = "";

  /** A `setting` may bring its own `layOut` and `landscape`. */
  constructor(canvas, faces, setting) {
    this.canvas = canvas;
    this.faces = faces;
    this.setting = { layOut, landscape, ...setting };
  }

  /** Lays the backdrop, `sickness` (0 to 1) of the way to its second season, ready to be painted on. */
  spread(sickness) {
    const { width, height, clientWidth, clientHeight } = this.canvas;
    const size = [width, height, clientWidth, clientHeight].join();
    if (size !== this.#paintedFor) {
      this.#paintedFor = size;
      this.#backdrops.clear();
      this.layout = this.setting.layOut(clientWidth, clientHeight, this.faces.length);
    }
    const pen = this.canvas.getContext("2d");
    const [thriving, sickened] = this.setting.seasons;
    pen.resetTransform();
    if (sickness < 1) pen.drawImage(this.#backdrop(thriving), 0, 0);
    placed(pen, { alpha: sickness }, () => pen.drawImage(this.#backdrop(sickened), 0, 0));
    return { pen: this.#inUnits(pen), layout: this.layout };
  }

  #inUnits(pen) {
    pen.scale(this.canvas.width / this.layout.width, this.canvas.height / this.layout.height);
    pen.lineCap = pen.lineJoin = "round";
    pen.imageSmoothingQuality = "high";
    return pen;
  }

  #backdrop(season) {
    if (!this.#backdrops.has(season)) this.#backdrops.set(season, this.#paint(season));
    return this.#backdrops.get(season);
  }

  #paint(season) {
    const { layout } = this;
    const backdrop = blank(this.canvas.width, this.canvas.height);
    const pen = this.#inUnits(backdrop.getContext("2d"));
    this.setting.landscape(pen, layout, season);
    frame(pen, layout);
    pen.fillStyle = pen.createPattern(weave(), "repeat");
    pen.fillRect(0, 0, layout.width, layout.height);
    for (const seat of layout.seats) this.setting.way(pen, seat, layout.size);
    layout.seats.forEach(({ house }, seat) =>
      placed(pen, { ...house, size: layout.size }, () => {
        warehouse(pen, colourOf(seat));
        placed(pen, { y: 1.5 }, () => portrait(pen, this.faces[seat], PORTRAIT_RADIUS));
      }),
    );
    return backdrop;
  }
}

const blank = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** Faint threads of cotton, showing through the paint. */
function weave() {
  const tile = blank(96, 96);
  const pen = tile.getContext("2d");
  const chance = scatter(7);
  for (let thread = 0; thread < 900; thread++) {
    const [x, y, length] = [Math.floor(chance(0, 96)), Math.floor(chance(0, 96)), chance(3, 12)];
    pen.fillStyle = thread % 4 < 2 ? "#fff3d608" : "#0000000a";
    pen.fillRect(x, y, thread % 2 ? length : 1, thread % 2 ? 1 : length);
  }
  return tile;
}
