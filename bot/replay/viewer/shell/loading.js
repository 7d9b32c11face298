// Reading a replay from a file or an address, in whatever form it was saved.
// Each way gives {replay}, and a saved page gives its {report, highlights} too.

import { Refusal } from "./checks.js";

const CHOOSE =
  "Choose the file named \"replay\" in a run's folder, or a replay's .json or .html file.";
const CUT_SHORT = "This replay is cut short or damaged. Get a fresh copy of it.";
const MOST_CONTAINERS = 500_000;
const INSIDE_A_PAGE = /<script id="contents" type="application\/json">([^<]*)/;

const tooLarge = (maxBytes) =>
  new Refusal(`This is too large for a replay: the limit is ${maxBytes / 1e6} MB. ${CHOOSE}`);

export async function foundInFile(file, maxBytes) {
  if (file.size > maxBytes) throw tooLarge(maxBytes);
  const bytes = await gathered(file.stream(), maxBytes, `This file cannot be read. ${CHOOSE}`);
  return foundIn(bytes, maxBytes);
}

export async function foundAt(address, maxBytes) {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : null;
  if (!["http:", "https:"].includes(url?.protocol)) {
    throw new Refusal(
      "A replay's address starts with http or https. For a file, use Open a replay.",
    );
  }
  const unreachable =
    "The address did not answer, or does not let other sites read it. " +
    "Download the replay, and use Open a replay.";
  const options = { credentials: "omit", signal: AbortSignal.timeout(60_000) };
  const answer = await fetch(url, options).catch(() => Promise.reject(new Refusal(unreachable)));
  if (!answer.ok) throw new Refusal(`The address answered ${answer.status}. Check the link.`);
  return foundIn(
    await gathered(answer.body ?? new Blob().stream(), maxBytes, unreachable),
    maxBytes,
  );
}

/** Stops at the limit, so that an endless or hugely packed stream costs little. */
async function gathered(stream, maxBytes, failure) {
  const reader = stream.getReader();
  const chunks = [];
  for (let size = 0; size <= maxBytes; size += chunks.at(-1).length) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new Refusal(failure)));
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
  }
  reader.cancel().catch(() => {});
  throw tooLarge(maxBytes);
}

async function foundIn(bytes, maxBytes) {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    bytes = await gathered(unpacked, maxBytes, CUT_SHORT);
  }
  const text = decoded(bytes).replaceAll("\x1a", "").replaceAll("\0", "").trim();
  if (!text) throw new Refusal(`This file is empty. ${CHOOSE}`);
  if (!text.startsWith("<")) return { replay: parsed(text) };
  const inside = INSIDE_A_PAGE.exec(text);
  const contents = inside && parsed(inside[1]);
  if (!contents?.replay) throw new Refusal(`This is a web page with no replay in it. ${CHOOSE}`);
  return contents;
}

function decoded(bytes) {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0)
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0)
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function parsed(text) {
  if (!/^[{[]/.test(text)) throw new Refusal(`This is not a replay: it is not JSON. ${CHOOSE}`);
  // Counted before parsing, since two bytes of brackets take many times that in memory.
  const brackets = /[{[]/g;
  for (let containers = 1; brackets.test(text); containers++) {
    if (containers > MOST_CONTAINERS) {
      throw new Refusal(`This has too many lists and objects for a replay. ${CHOOSE}`);
    }
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(CUT_SHORT);
  }
}
