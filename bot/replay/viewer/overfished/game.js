// Overfished, as the shell sees it.

import { beatsOf, summaryOf } from "./beats.js";
import { LIVE, episodeOf } from "./episode.js";
import { panels } from "./panels.js";
import { report } from "./report.js";
import { scene } from "./scene.js";

export const overfished = {
  schemas: { replay: "overfished-replay/1", live: LIVE },
  read(record, found = {}) {
    const episode = episodeOf(record, found);
    return { ...episode, summary: summaryOf(episode), beats: beatsOf(episode) };
  },
  scene,
  panels,
  report,
};
