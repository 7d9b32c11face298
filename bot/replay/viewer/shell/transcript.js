// All that was said and done, with the present line in view.

import { html } from "./dom.js";

// A live table builds its transcript anew with each record, and a reader should keep their place.
let readingAt = null;

/** `lines` has {lead, text, aside, spoken} or null by beat. With no `goTo`, lines lead nowhere. */
export function transcript(lines, goTo) {
  const items = lines.map((line, index) => {
    if (!line) return null;
    const item = html(
      "li",
      {},
      html("b", {}, html("bdi", {}, line.lead)),
      " ",
      html("bdi", {}, line.text),
      line.aside && html("bdi", { class: "thought" }, line.aside),
    );
    item.classList.toggle("event", !line.spoken);
    item.classList.toggle("leads", Boolean(goTo));
    if (goTo) item.addEventListener("click", () => getSelection().isCollapsed && goTo(index));
    return item;
  });
  const box = html("ol", { tabindex: 0, "aria-label": "Transcript" }, items);
  let followedTo = 0;
  box.addEventListener("scroll", () => {
    const atEnd = box.scrollTop + box.clientHeight > box.scrollHeight - 4;
    const following = Math.abs(box.scrollTop - followedTo) < 2 || (atEnd && !goTo);
    readingAt = following ? null : { top: box.scrollTop, since: performance.now() };
  });
  if (goTo) readingAt = null;
  return {
    element: html("section", { class: "transcript" }, html("h2", {}, "Transcript"), box),
    show({ index }) {
      const present = items.slice(0, index + 1).findLast(Boolean);
      items.forEach((item, place) => item?.classList.toggle("to-come", place > index));
      box.querySelector("[aria-current]")?.removeAttribute("aria-current");
      present?.setAttribute("aria-current", "true");
      if (readingAt && performance.now() - readingAt.since < 15_000) {
        box.scrollTop = readingAt.top;
        return;
      }
      const spare = Math.max(0, box.clientHeight - (present?.offsetHeight ?? 0));
      box.scrollTop = (present?.offsetTop ?? 0) - spare * 0.7;
      followedTo = box.scrollTop;
    },
  };
}
