"""Tournaments with `--memory`."""

import csv
import re
from pathlib import Path

import pytest

from bot.lab.tournament.learning import Curve, Lesson
from tests.support.model_server import PLAIN_PLAY, prompt_of
from tests.support.tables import tables_in

LEARN = (
    "tournament --variant pond --set turns=1 --set commune_rounds=0 --set identity=persistent "
    "--set fortune=1 --seed 1 --soul villager --against steady"
)

pytestmark = pytest.mark.usefixtures("no_pages")


def learner(body):
    """Fishes a tenth harder for each episode that its playbook has counted."""
    lessons = max(map(int, re.findall(r"LESSON-(\d+)", prompt_of(body))), default=0)
    return PLAIN_PLAY | {"effort": 0.1 + lessons / 10, "playbook": f"LESSON-{lessons + 1}"}


def curve(out):
    return list(csv.DictReader(Path(out, "learning.csv").read_text("utf-8-sig").splitlines()))


def playbook(folder):
    return Path(folder, "overfished/villager.md").read_text().strip()


def test_each_episode_is_learnt_from_once_however_the_tournament_is_stopped(overfished, server):
    server.reply = learner
    told = overfished(f"{LEARN} --episodes 4 --memory m1 --out whole").out
    points = [float(row["points"]) for row in curve("whole")]
    assert (playbook("m1"), len(points), points) == ("LESSON-4", 4, sorted(set(points)))
    gain = (sum(points[2:]) - sum(points[:2])) / 2
    assert re.search(rf"Learning.*villager +\+{gain:.1f} ", told, re.DOTALL)
    assert "<h2>Learning</h2>" in Path("whole/report.html").read_text("utf-8")

    command, server.cost = f"{LEARN} --memory m2 --out parts", 1
    # The money runs out between the first episode's last move and its rewrite.
    assert "of which 1 had begun" in overfished(f"{command} --episodes 4 --budget 1").err
    overfished(f"{command} --episodes 3 --budget 99")
    # As after a kill between a rewrite and its episode's line.
    lines = Path("parts/episodes.jsonl").read_text().splitlines(keepends=True)
    Path("parts/episodes.jsonl").write_text(lines[0] + lines[2])
    assert "lacks episode 1" in overfished(f"{command} --episodes 4 --budget 99").err
    Path("parts/episodes.jsonl").write_text(lines[0] + lines[1])
    assert overfished(f"{command} --episodes 4 --budget 99").status == 0
    assert (playbook("m2"), curve("parts")) == ("LESSON-4", curve("whole"))
    assert "choice of --memory" in overfished(f"{LEARN} --episodes 5 --out parts").err


def test_settings_learn_apart_from_one_start_and_rerun_free(overfished, server):
    server.reply = learner
    for out in ("first", "again"):
        Path(f"{out}-memory/overfished").mkdir(parents=True)
        Path(f"{out}-memory/overfished/villager.md").write_text("LESSON-5", "utf-16")
        ran = overfished(
            f"{LEARN} --sweep gift_max=1,2 --episodes 2 --memory {out}-memory --replies kept "
            f"--out {out}"
        )
        assert [playbook(path) for path in Path(f"{out}-memory").glob("?-*")] == ["LESSON-7"] * 2
    assert (len(server.requests), curve("again")) == (8, curve("first"))
    assert "all of them free" in ran.out
    for out in ("first", "again"):
        assert overfished(f"tables {out} --out {out}/tidy").err == ""
    first, again = (tables_in(Path(out, "tidy")) for out in ("first", "again"))
    assert (first.turns.equals(again.turns), set(again.turns.episode)) == (True, {0, 1, 2, 3})
    assert Path("first/comparisons.csv").read_bytes() == Path("again/comparisons.csv").read_bytes()


def test_what_follows_a_paid_episode_is_not_called_free(overfished, server):
    server.reply, command = learner, f"{LEARN} --replies kept"
    overfished(f"{command} --episodes 1 --memory m0 --out one")
    (first,) = Path("kept").glob("*.jsonl")
    overfished(f"{command} --episodes 2 --memory m1 --out two")
    first.unlink()
    server.reply = lambda _: PLAIN_PLAY | {"playbook": "Another lesson."}
    again = overfished(f"{command} --episodes 2 --memory m2 --out again")
    assert (again.status, "none of them free" in again.out) == (0, True)

    overfished("tables two --out tidy")
    decisions = tables_in(Path("tidy")).decisions
    rewrites = decisions[decisions.type == "playbook"]
    assert list(rewrites.notebook) == ["LESSON-1", "LESSON-2"]
    assert "LESSON-1" in rewrites.observation.iloc[1]
    listed = sum(len(file.read_text().splitlines()) for file in Path("two").rglob("calls.jsonl"))
    assert (decisions.calls.map(len).sum(), listed, decisions.actions.isna().sum()) == (4, 4, 0)


@pytest.mark.parametrize(("half", "ends"), [(2, (None, None)), (4, (5, 5))])
def test_a_short_curve_that_never_varies_proves_no_gain(half, ends):
    lessons = [Lesson(at + 1, at, 0, 5 * (at >= half)) for at in range(2 * half)]
    assert Curve({}, "same", "soul", lessons).gain() == (5, *ends)


def test_the_house_remembers_and_a_resumed_tournament_is_the_same(overfished):
    command = "tournament --variant village --set turns=10 --seed 1 --soul grabber --against warden"
    overfished(f"{command} --episodes 4 --out forgetful")
    overfished(f"{command} --episodes 4 --memory m1 --out whole")
    for episodes in (3, 4):
        overfished(f"{command} --episodes {episodes} --memory m2 --out parts")
    forgetful, whole, parts = (
        Path(out, "episodes.jsonl").read_text().splitlines()
        for out in ("forgetful", "whole", "parts")
    )

    assert parts == whole != forgetful
    assert whole[0] == forgetful[0]
    assert Path("m1/impressions.json").read_text() == Path("m2/impressions.json").read_text()


def test_a_curve_in_trials_has_the_points_of_the_tables(overfished):
    dials = "--set trials=2 --set turns=2 --set seats=3 --set identity=persistent"
    overfished(f"tournament --soul steady --against greedy {dials} --episodes 1 --memory m --out t")
    overfished("tables t --out tidy")

    seats, (row,) = tables_in(Path("tidy")).seats, curve("t")
    assert list(seats[seats.compared == 1].points) == pytest.approx([float(row["points"])])


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--memory m --sweep identity=episode,persistent", "only in persistent variants"),
        ("--memory damaged", "impressions.json"),
        ("--memory out/memory/start", "uses out"),
        ("--memory damaged/impressions.json", "cannot be written"),
    ],
)
def test_a_memory_that_cannot_be_used_is_refused(overfished, server, flags, told):
    Path("damaged").mkdir()
    Path("damaged/impressions.json").write_text("{")
    command = LEARN.replace("--set identity=persistent", "") if "sweep" in flags else LEARN
    ran = overfished(f"{command} --episodes 2 --out out {flags}")
    assert (ran.status, server.requests, told in ran.err) == (1, [], True)
