// Checking a record that came from anywhere. A check takes (value, where) and returns the value.

import { oneLine, shortened } from "./wording.js";

/** Input that was not taken. Its message is fit to show. */
export class Refusal extends Error {}

export const quoted = (text) => `"${shortened(oneLine(text.slice(0, 200)), 40)}"`;

export function need(holds, fault) {
  if (!holds) throw new Refusal(`This replay is damaged: ${fault}. Get a fresh copy of it.`);
}

const check = (what, holds) => (value, where) => {
  need(holds(value), value === undefined ? `${where} is missing` : `${where} should be ${what}`);
  return value;
};

export const number = (least, most) =>
  check(
    `a number from ${least} to ${most}`,
    (it) => Number.isFinite(it) && it >= least && it <= most,
  );

export const wholeNumber = (least, most) =>
  check(
    `a whole number from ${least} to ${most}`,
    (it) => Number.isInteger(it) && it >= least && it <= most,
  );

export const oneOf = (...choices) => check(choices.join(" or "), (it) => choices.includes(it));

export function text(most) {
  const fits = (it) => typeof it === "string" && it.length <= 2 * most && [...it].length <= most;
  return (value, where) => oneLine(check(`text of up to ${most} characters`, fits)(value, where));
}

export function optional(inner, otherwise = null) {
  return (value, where) =>
    value === undefined || value === null ? otherwise : inner(value, where);
}

export function list(item, least, most) {
  const size = least === most ? most : `${least} to ${most}`;
  const sized = check(
    `a list of ${size}`,
    (it) => Array.isArray(it) && it.length >= least && it.length <= most,
  );
  return (value, where) =>
    sized(value, where).map((each, place) => item(each, `${where}[${place}]`));
}

/** Unknown fields are left out. */
export function fields(checks) {
  return (value, where = "") => {
    check("an object", (it) => typeof it === "object" && it !== null)(value, where);
    const inside = ([name, inner]) => [name, inner(value[name], where ? `${where}.${name}` : name)];
    return Object.fromEntries(Object.entries(checks).map(inside));
  };
}
