"""All that a tournament has found, worked out once for its sheets, report and summary."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.lab.tournament.answers import Answer, answers_of
from bot.lab.tournament.comparisons import Comparison, Comparisons
from bot.lab.tournament.conduct import Conduct, ConductOf
from bot.lab.tournament.findings import SoulStanding, TableStats, standings_of, table_stats_of
from bot.lab.tournament.folder import EPISODES, Folder
from bot.lab.tournament.learning import Curve, curves_of
from bot.lab.tournament.lines import Lines
from bot.lab.tournament.plan import Plan
from bot.lab.tournament.replays import Replays


@dataclass(frozen=True, slots=True)
class Study:
    answers: Sequence[Answer]
    comparisons: Sequence[Comparison]
    standings: Sequence[SoulStanding]
    tables: Sequence[TableStats]
    conduct: Sequence[ConductOf]
    learning: Sequence[Curve]

    def foremost(self, count: int) -> list[Comparison]:
        """Return that many comparisons in their order, leaving out unclear ones first."""
        among = len(self.comparisons)
        places = sorted(
            range(among), key=lambda at: not self.comparisons[at].paired.is_clear(among)
        )
        return [self.comparisons[at] for at in sorted(places[:count])]


def study_of(plan: Plan, folder: Folder, estimate: float) -> Study:
    """Read the episodes a lake at a time, and write the replays that the answers link to.

    `estimate` stands for the dollars of an episode, if `--replies` has answered every one.
    """
    totals = folder.totals
    comparisons, conduct = Comparisons(plan, totals), Conduct(plan)
    with (folder.path / EPISODES).open("rb") as file:
        lines = Lines(file)
        for lake, played in enumerate(lines.by_lake(plan)):
            comparisons.add(lake, played)
            conduct.add(played)
        replays, made = Replays(plan, folder.path, lines), comparisons.made()
        paid = totals.episodes - totals.rerun
        price = folder.spent() / paid if paid else estimate
        answers = answers_of(plan, made, replays, price)
        numbers = range(plan.size if plan.remembers else 0)
        learning = curves_of(plan, filter(None, map(lines.get, numbers)))
    replays.delete_others()
    return Study(
        answers, made, standings_of(totals), table_stats_of(totals), conduct.rows(), learning
    )
