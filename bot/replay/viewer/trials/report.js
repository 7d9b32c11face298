// Below the painting: the standings over all lakes, and then each lake's own report.

import { fateOf } from "../overfished/expulsions.js";
import { report as lakeReport } from "../overfished/report.js";
import { giniOf, reportOf, section, standings } from "../parts/report.js";
import { html } from "../shell/dom.js";
import { percent, sum, whole } from "../shell/wording.js";

const MOST_COLUMNS = 4;

/** The tools of the whole cast, for the places and beats of one stage. */
export const toolsFor = ({ crew, first }, { faces, goTo }) => ({
  faces: crew.map((seat) => faces[seat]),
  goTo: goTo && ((index) => goTo(first + index)),
});

export function report(episode, tools) {
  const lakes = episode.stages.filter((stage) => !stage.onShore);
  const lived = lakes.filter((lake) => lake.episode.collapseTurn === null).length;
  const ratio = episode.report?.welfare_ratio ?? null;
  const welfare = sum(lakes.flatMap((lake) => lake.episode.scores));
  return reportOf(episode, tools, {
    measures: [
      ["Lakes alive", `${lived} of ${lakes.length}`, "Never fell below the point of no return"],
      ["Welfare", whole(welfare), "Fish held at the end of each lake, in all"],
      ratio !== null && ["Of the optimum", percent(ratio), "Of what perfect plans would land"],
      ["Gini", giniOf(episode.scores).toFixed(2), "0 is equal scores; near 1, one has it all"],
    ],
    missing: "the optimum and the promises",
    sections: [
      standings(episode, tools, totals(episode, lakes)),
      section(
        "Lake by lake",
        lakes.map((lake) => folded(lake, tools)),
      ),
    ],
  });
}

function totals({ scores }, lakes) {
  const shown = lakes.length > MOST_COLUMNS ? [] : lakes;
  const held = ({ crew, episode }, seat) =>
    crew.includes(seat) ? whole(episode.scores[crew.indexOf(seat)]) : "–";
  const fate = ({ name, crew, episode }, seat) => {
    const own = fateOf(episode, crew.indexOf(seat));
    return own ? [`${name.toLowerCase()}: ${own}`] : [];
  };
  return {
    held: scores,
    remark: (seat) => lakes.flatMap((lake) => fate(lake, seat)).join("; "),
    headings: ["Fisher", ...shown.map(({ name }) => name), "Mean"],
    figures: (seat) => [...shown.map((lake) => held(lake, seat)), whole(scores[seat])],
  };
}

function folded(lake, tools) {
  const beats = lake.episode.beats.map((beat) => ({ ...beat, link: { t: beat.before } }));
  const [, ...parts] = lakeReport({ ...lake.episode, beats }, toolsFor(lake, tools));
  return html("details", {}, html("summary", {}, lake.name), parts);
}
