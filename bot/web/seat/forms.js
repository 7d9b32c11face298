// Forms made from an action's description.

import { make } from "./dom.js";

const OPENING_PERCENT = 40;

const INPUTS = {
  seat: ({ name, choices, optional }) => select(name, optional ? { ...choices, "": "Nobody" } : choices),
  seats: ({ name, choices, own }) => {
    const others = Object.entries(choices).filter(([seat]) => Number(seat) !== own);
    const box = ([value, label]) => make("label", { className: "flag" }, make("input", { type: "checkbox", value }), label);
    return make("fieldset", { name }, others.map(box));
  },
  choice: ({ name, choices }) => select(name, choices),
  flag: ({ name }) => make("input", { name, type: "checkbox" }),
  text: ({ name, limit, optional }, written) => make("textarea", { name, maxLength: limit, rows: 3, required: !optional, value: written }),
  number: ({ name, low, high, whole, percent, optional, default: usual }) => {
    const scale = percent ? 100 : 1;
    const bounds = { min: low * scale, max: high === null ? "" : high * scale };
    const value = usual ?? (percent ? OPENING_PERCENT : "");
    return make("input", { name, type: "number", step: whole || percent ? 1 : "any", required: !optional, ...bounds, value });
  },
};

const VALUES = {
  seat: (input) => (input.value === "" ? null : Number(input.value)),
  seats: (boxes, { own }) => [own, ...[...boxes.querySelectorAll(":checked")].map((box) => Number(box.value))],
  choice: (input) => input.value,
  flag: (input) => input.checked,
  text: (input) => input.value,
  number: (input, field) => (input.value === "" ? null : input.valueAsNumber / (field.percent ? 100 : 1)),
};

function select(name, choices) {
  const options = Object.entries(choices).map(([value, label]) => make("option", { value }, label));
  return make("select", { name }, options);
}

export function fieldsOf(spec) {
  return spec.fields.flatMap((field) => {
    const { hint = "", written = "" } = spec.advice[field.name] ?? {};
    const label = field.percent ? `${field.label} (%)` : field.label;
    const input = INPUTS[field.kind](field, written);
    return [make(field.kind === "seats" ? "div" : "label", { className: field.kind }, label, input), ...(hint ? [make("p", { className: "hint" }, hint)] : [])];
  });
}

export function actionFrom(spec, form) {
  const values = spec.fields.map((field) => [field.name, VALUES[field.kind](form.elements[field.name], field)]);
  return { type: spec.type, ...Object.fromEntries(values) };
}
