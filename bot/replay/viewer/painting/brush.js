// The strokes that everything in the painting is made of.

export const TAU = 2 * Math.PI;
export const INK = "#2a1a14";
export const CREAM = "#fbf2dc";
export const GOLD = "#e0b04a";
export const PALE_GOLD = "#f7dd92";
export const DARK_GOLD = "#8f6320";
export const LAC = "#7c1626";
export const TERRACOTTA = "#e2582b";
const SERIF = '"Iowan Old Style", Palatino, "Palatino Linotype", Georgia, serif';

export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const between = (from, to, share) => from + (to - from) * share;

/** Eases from 0 to 1 as `progress` goes from `start` to `end`. */
export function ramp(progress, start, end) {
  const share = clamp((progress - start) / (end - start));
  return share * share * (3 - 2 * share);
}

/** The same fractions for the same seed, so that the cloth is the same at every painting. */
export function scatter(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0;
    return between(low, high, mixed / 2 ** 32);
  };
}

/** Paints with the origin moved, turned, scaled or mirrored. */
export function placed(pen, { x = 0, y = 0, turn = 0, size = 1, flip = false, alpha = 1 }, paint) {
  if (size <= 0 || alpha <= 0) return;
  pen.save();
  pen.translate(x, y);
  pen.rotate(turn);
  pen.scale(flip ? -size : size, size);
  pen.globalAlpha *= alpha;
  paint();
  pen.restore();
}

const parsed = new Map();

/** `outline` is a Path2D, or SVG path data that is a constant, since it is kept. */
export function shape(pen, outline, fill, stroke = null, width = 0.7) {
  if (typeof outline === "string" && !parsed.has(outline)) parsed.set(outline, new Path2D(outline));
  const path = parsed.get(outline) ?? outline;
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
  if (stroke) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    pen.stroke(path);
  }
}

export const line = (pen, outline, colour, width) => shape(pen, outline, null, colour, width);

export function oval(x, y, across, down = across) {
  const path = new Path2D();
  path.ellipse(x, y, across, down, 0, 0, TAU);
  return path;
}

export const dot = (pen, x, y, radius, fill) => shape(pen, oval(x, y, radius), fill);

export function through(points, closed = false) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  if (closed) path.closePath();
  return path;
}

function stopped(gradient, colours) {
  colours.forEach((colour, place) => gradient.addColorStop(place / (colours.length - 1), colour));
  return gradient;
}

export const wash = (pen, [x0, y0, x1, y1], colours) =>
  stopped(pen.createLinearGradient(x0, y0, x1, y1), colours);

export const glow = (pen, inner, outer, colours) =>
  stopped(pen.createRadialGradient(0, 0, inner, 0, 0, outer), colours);

/** Repeats a motif that points up around the origin. */
export function wheel(pen, spokes, paint, offset = 0) {
  for (let spoke = 0; spoke < spokes; spoke++) {
    placed(pen, { turn: ((spoke + offset) * TAU) / spokes }, () => paint(spoke));
  }
}

export function words(pen, text, { x = 0, y = 0, size, colour, style = "", widest }) {
  pen.font = `${style} ${size}px ${SERIF}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, x, y, widest);
}

export function widthOf(pen, text, size, style = "") {
  pen.font = `${style} ${size}px ${SERIF}`;
  return pen.measureText(text).width;
}

/** A label's ground, pointed at both ends like a manuscript's cartouche. */
export function cartouche(width, height) {
  const [x, y] = [width / 2, height / 2];
  const end = (side) =>
    `C${side * (x + y * 0.7)} ${-side * y} ${side * (x + y * 0.45)} ${-side * y * 0.2} ` +
    `${side * (x + y)} 0C${side * (x + y * 0.45)} ${side * y * 0.2} ` +
    `${side * (x + y * 0.7)} ${side * y} ${side * x} ${side * y}`;
  return new Path2D(`M${-x} ${-y}H${x}${end(1)}H${-x}${end(-1)}Z`);
}
