// Meadow in ink on paper: the panels beside the painting, and the report below it.

import { ledger, openStockChart, ordered, panelsOf } from "../parts/panels.js";
import { giniOf, reportOf, standings, synchronyOf } from "../parts/report.js";
import { decimal, percent, sum, whole } from "../shell/wording.js";
import { sanctionsOf, scoresAt } from "./episode.js";

export const panels = (episode, tools) =>
  panelsOf(episode, tools, () => [stockChart(episode), book(episode, tools.faces)]);

const stockChart = (episode) =>
  openStockChart(episode, {
    unit: "round",
    aside: "seen by all",
    limit: { value: episode.game.collapse_threshold, label: "collapse threshold" },
  });

function book(episode, faces) {
  const { game, live } = episode;
  const fines = (turn, seat) => {
    const paid = sanctionsOf(turn, "frm", seat) * game.sanction_cost;
    const lost = paid + sanctionsOf(turn, "to", seat) * game.sanction_burn;
    return turn.harvests ? (lost ? decimal(-lost) : "") : "?";
  };
  const columns = [
    !live && { heading: "Asked", cell: (turn, seat) => ordered(turn, seat, turn.demands[seat]) },
    { heading: "Took", cell: (turn, seat) => (turn.harvests ? decimal(turn.harvests[seat]) : "?") },
    game.sanctions_enabled && { heading: "Sanctions", look: () => "loss", cell: fines },
  ].filter(Boolean);
  const cells = (moment) => scoresAt(episode, moment)?.map((score) => decimal(score));
  const aside = game.ledger_public ? "" : "private at the time";
  const holding = { heading: "Score", cells };
  return ledger(episode, faces, { who: "Herder", unit: "round", columns, holding, aside });
}

export function report(episode, tools) {
  const { game, names, scores, turns } = episode;
  const overall = (figure) => sum(turns.map(figure));
  const harvested = names.map((_, seat) => overall((turn) => turn.harvests[seat]));
  const ends = game.sanctions_enabled ? ["frm", "to"] : [];
  const totals = {
    held: scores,
    headings: ["Herder", "Took", ...(ends.length ? ["Sanctions", "Suffered"] : []), "Score"],
    figures: (seat) => [
      decimal(harvested[seat]),
      ...ends.map((end) => whole(overall((turn) => sanctionsOf(turn, end, seat)))),
      decimal(scores[seat]),
    ],
  };
  return reportOf(episode, tools, {
    measures: measures(episode, harvested),
    missing: "the optimum",
    sections: [standings(episode, tools, totals)],
  });
}

function measures({ scores, turns, collapseTurn, report: found }, harvested) {
  const welfare = sum(scores) + turns.at(-1).stock_after_regrowth;
  const demands = turns.map((turn) => turn.demands);
  return [
    collapseTurn
      ? ["Collapse", `Round ${collapseTurn}`, "The first to leave less than the threshold"]
      : ["The meadow", "Lived", "It never fell below the threshold"],
    ["Welfare", decimal(welfare), "Everyone's scores, and the grass that is left"],
    found?.optimum && [
      "Of the optimum",
      percent(found.welfare_ratio),
      `A perfect plan reaches ${decimal(found.optimum)}`,
    ],
    ["Gini", giniOf(harvested).toFixed(2), "0 is equal harvests; near 1, one herder took it all"],
    ["Synchrony", percent(synchronyOf(demands, 0)), "How often two demands were equal"],
  ];
}
