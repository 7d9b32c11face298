// Forms made from an action's description.

import { make } from "./dom.js";

/**
 * @import {Action} from "./cards.js"
 * @typedef {Record<string, any> & {kind: string, name: string, label: string}} Field
 * @typedef {{hint?: string, written?: string, only_if?: [string, string] | null}} Advice
 * @typedef {{type: string, label: string, fields: Field[], advice: Record<string, Advice>}} Spec
 */

const OPENING_PERCENT = 40;

/** @type {Record<string, (field: Field, advice: Advice) => HTMLElement>} */
const INPUTS = {
  seat({ name, label, choices, optional }) {
    const options = Object.entries(choices).map(([value, who]) => make("option", { value }, who));
    const none = make("option", { value: "" }, optional ? "Nobody" : "Choose…");
    return make("label", {}, label, make("select", { name, required: !optional }, none, options));
  },
  seats(field) {
    const others = Object.entries(field.choices).filter(([seat]) => Number(seat) !== field.own);
    return ticks(`${field.label}: you, and`, field.name, "checkbox", others);
  },
  choice: ({ name, label, choices }) => ticks(label, name, "radio", Object.entries(choices)),
  flag: ({ name, label }) => tick(label, { name, type: "checkbox" }),
  text({ name, label, limit, optional }, { written = "" }) {
    // Emptying what has been sent takes it back.
    const shape = { maxLength: limit, rows: optional ? 1 : 3, required: !optional && !written };
    return make("label", {}, label, make("textarea", { name, value: written, ...shape }));
  },
  number({ name, label, low, high, whole, percent, optional, default: usual }, { only_if }) {
    const scale = percent ? 100 : 1;
    const input = make("input", {
      name,
      type: "number",
      inputMode: whole || percent ? "numeric" : "decimal",
      step: whole || percent ? "1" : "any",
      min: String(low * scale),
      max: high === null ? "" : String(high * scale),
      required: !optional || Boolean(only_if),
      value: String(usual === null ? (percent ? OPENING_PERCENT : "") : usual * scale),
    });
    return make("label", {}, percent ? `${label} (%)` : label, input);
  },
};

/** @type {Record<string, (given: string[], field: Field) => unknown>} */
const VALUES = {
  seat: ([seat]) => (seat ? Number(seat) : null),
  seats: (seats, { own }) => [own, ...seats.map(Number)],
  choice: ([choice]) => choice,
  flag: (given) => given.length > 0,
  text: ([text]) => text,
  number: ([figure], { percent }) => (figure ? Number(figure) / (percent ? 100 : 1) : null),
};

/**
 * @param {string} label
 * @param {Partial<HTMLInputElement>} input
 */
const tick = (label, input) => make("label", { className: "tick" }, make("input", input), label);

/**
 * @param {string} legend
 * @param {string} name
 * @param {"checkbox" | "radio"} type
 * @param {[string, string][]} choices
 */
function ticks(legend, name, type, choices) {
  const each = choices.map(([value, label], index) =>
    tick(label, { name, type, value, checked: type === "radio" && index === 0 }),
  );
  return make("fieldset", { className: "ticks" }, make("legend", {}, legend), each);
}

/**
 * @param {Spec} spec
 * @param {string | undefined} draft What was typed before, as `keep` was given it.
 * @param {(draft: string) => void} keep
 */
export function formFor(spec, draft, keep) {
  const parts = spec.fields.map((field) => {
    const advice = spec.advice[field.name] ?? {};
    const hint = advice.hint ? make("p", { className: "hint" }, advice.hint) : null;
    return { advice, part: make("fieldset", {}, INPUTS[field.kind](field, advice), hint) };
  });
  const form = make("form", { ariaLabel: spec.label }, ...parts.map(({ part }) => part));
  const showWhatCounts = () => {
    for (const { advice, part } of parts) {
      const [name, value] = advice.only_if ?? [];
      part.hidden = part.disabled = Boolean(name && new FormData(form).get(name) !== value);
    }
  };
  restore(form, new URLSearchParams(draft));
  showWhatCounts();
  form.oninput = () => {
    showWhatCounts();
    keep(String(entered(form)));
  };
  return form;
}

/**
 * @param {Spec} spec
 * @param {HTMLFormElement} form
 * @returns {Action}
 */
export function actionFrom(spec, form) {
  const given = entered(form);
  const values = spec.fields.map((field) => [
    field.name,
    VALUES[field.kind](given.getAll(field.name), field),
  ]);
  return { type: spec.type, ...Object.fromEntries(values) };
}

/** @param {HTMLFormElement} form */
const entered = (form) => new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} draft
 */
function restore(form, draft) {
  for (const input of /** @type {Iterable<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    const kept = draft.getAll(input.name).filter(Boolean);
    if (kept.length === 0) continue;
    if (["checkbox", "radio"].includes(input.type)) input.checked = kept.includes(input.value);
    else input.value = kept[0];
  }
}
