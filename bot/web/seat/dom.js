// Everything reaches the page as text nodes, so nobody's words can become markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child !== null && child !== ""));
  return element;
}

export function face(name) {
  return make("img", { className: "face", alt: "", src: `/portraits/${encodeURIComponent(name)}.png` });
}

export function show(id) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== id;
}

export function complain(message) {
  Object.assign(byId("problem"), { textContent: message, hidden: !message });
}

/** An event handler that shows why it failed. */
export const guarded = (handler) => async (event) => {
  event?.preventDefault();
  complain("");
  try {
    await handler(event);
  } catch (error) {
    complain(error.message);
  }
};
