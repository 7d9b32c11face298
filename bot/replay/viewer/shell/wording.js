// Numbers and lists in words.

export const whole = (number) => Math.round(number).toLocaleString("en");
const DECIMALS = [0, 1, 2].map(
  (most) => new Intl.NumberFormat("en", { maximumFractionDigits: most }),
);
/** With no trailing zeros, and a true minus sign. */
export const decimal = (number, places = 1) =>
  DECIMALS[places].format(number).replace(/^-0$/, "0").replace("-", "−");
// A half goes to the even number, as it does in the highlights, which Python has worded.
const toEven = (number) => (number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number));
export const percent = (share) => `${toEven(share * 100)}%`;
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const counted = (number, thing) => `${whole(number)} ${thing}${number === 1 ? "" : "s"}`;
export const times = (number) => ["once", "twice"][number - 1] ?? `${whole(number)} times`;

const LISTS = new Intl.ListFormat("en-GB");
export const listed = (items) => LISTS.format(items);

export function shortened(text, limit) {
  const letters = [...text];
  return letters.length > limit ? `${letters.slice(0, limit - 1).join("")}…` : text;
}

/** With no line breaks or marks that reverse what follows, it cannot pose as another speaker. */
export const oneLine = (text) =>
  text
    .replace(/[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

export function minutes(seconds) {
  const rounded = Math.round(seconds);
  return `${Math.floor(rounded / 60)}:${String(rounded % 60).padStart(2, "0")}`;
}
