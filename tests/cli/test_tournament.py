"""Scripted tournaments, through the command."""

import csv
import json
import re
import signal
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, stdev

import psutil
import pytest

from engine.measures import share_interval

BIN = Path(sys.executable).parent
MEADOW = "tournament --variant meadow --set turns=12 --soul random --soul poacher --soul grazier"
FINDINGS = (
    "episodes.jsonl",
    "standings.csv",
    "tables.csv",
    "comparisons.csv",
    "conduct.csv",
    "report.html",
)
MOODY = """
import random
calls = []
def agent(obs):
    calls.append(random.choice(list({"a", "bb", "ccc"})))
    assert len(calls) != 5
    return {"type": "harvest", "amount": len(calls[len(calls) // 2])}
"""


def lines(folder):
    return [json.loads(line) for line in Path(folder, "episodes.jsonl").read_text().splitlines()]


def sheet(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def findings(folder):
    return [Path(folder, name).read_bytes() for name in FINDINGS]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("variant", "souls"),
    [
        ("quick-lake", "steady greedy"),
        ("trials --set turns=2", "steady elder"),
        ("meadow", "random sustainable"),
        ("commons", "aggressive conservative"),
        ("werewolf", "random deterministic"),
    ],
)
def test_standings_are_the_means_of_the_episodes_in_every_game(overfished, variant, souls):
    named = "".join(f" --soul {soul}" for soul in souls.split())
    ran = overfished(f"tournament --variant {variant}{named} --episodes 6 --seed 1 --out t")

    assert (ran.status, ran.err) == (0, "")
    assert len(sheet("t/standings.csv")) == 2
    for row in sheet("t/standings.csv"):
        own = [
            fmean(s for s, soul in zip(e["scores"], e["souls"], strict=True) if soul == row["soul"])
            for e in lines("t")
        ]
        margin = 2.5705818 * stdev(own) / 6**0.5
        told = [float(row[column]) for column in ("mean", "low", "high", "episodes")]
        low, high = fmean(own) - margin, fmean(own) + margin
        if variant in ("commons", "werewolf"):
            low, high = share_interval(fmean(own), 6)
        assert told == pytest.approx([fmean(own), low, high, 6], abs=1e-5)
    assert Path("t/roles.csv").exists() == (variant == "werewolf") != Path("t/tables.csv").exists()
    (compared,) = sheet("t/comparisons.csv")
    causes = list(compared)[list(compared).index("table") + 1 : -2]
    assert sum(float(compared[cause]) for cause in causes) == pytest.approx(
        float(compared["difference"]), abs=1e-5
    )


def test_a_fishery_that_ends_below_its_gate_has_not_survived(overfished):
    souls = " --soul aggressive" * 2 + " --soul adaptive" * 3
    overfished(f"tournament --variant commons{souls} --episodes 5 --seed 1 --out t")

    assert {(line["collapsed"], line["gate_passed"]) for line in lines("t")} == {(False, False)}
    assert float(sheet("t/tables.csv")[0]["survival"]) == 0


@pytest.mark.parametrize(
    ("dials", "swept", "other"),
    [
        ("--soul steady --soul elder --set turns=2 --set seats=4", "trials=2", 3),
        ("--soul steady --soul elder --set turns=2 --set boats=3", "trials=2", 3),
        (
            "--variant meadow --soul random --soul grazier --set stock_start=150",
            "stock_capacity=200",
            300,
        ),
    ],
)
def test_a_swept_dial_plays_as_one_that_is_set(overfished, dials, swept, other):
    overfished(f"tournament {dials} --set {swept} --episodes 1 --seed 1 --out set")
    overfished(f"tournament {dials} --sweep {swept},{other} --episodes 1 --seed 1 --out swept")

    assert lines("swept")[0]["scores"] == lines("set")[0]["scores"]


def test_other_commands_keep_out_of_a_tournaments_folder(overfished):
    overfished(f"{MEADOW} --episodes 1 --out t")
    before = findings("t")
    for command in ("run --soul steady --soul greedy", "export"):
        assert "holds a tournament" in overfished(f"{command} --out t").err
    assert findings("t") == before


def test_a_tournament_may_shrink_to_what_it_has_played_and_change_if_that_is_nothing(overfished):
    overfished(f"{MEADOW} --episodes 5 --out t")
    played = Path("t/episodes.jsonl").read_text().splitlines(keepends=True)
    Path("t/episodes.jsonl").write_text("".join(played[:3]))
    assert "Ask for more" in overfished(f"{MEADOW} --episodes 2 --out t").err
    assert "0 episodes to play, after 3" in overfished(f"{MEADOW} --episodes 3 --out t").out

    Path("t/episodes.jsonl").write_text("")
    assert overfished(f"{MEADOW} --soul ranger --episodes 1 --out t").status == 0


@pytest.mark.posix
def test_ctrl_c_gives_the_standings_so_far(overfished):
    command = [BIN / "overfished", *f"{MEADOW} --episodes 1000000 --jobs 1 --out t".split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        episodes = Path("t/episodes.jsonl")
        wait_for(lambda: episodes.exists() and episodes.stat().st_size)
        process.send_signal(signal.SIGINT)
        assert b"The same command carries on" in process.communicate()[1]

    assert {int(row["episodes"]) for row in sheet("t/standings.csv")} == {len(lines("t"))}


def test_a_dial_that_cannot_matter_at_full_tables_is_refused(overfished):
    ran = overfished(
        "tournament --soul steady --soul elder --sweep scale_boats=true,false --episodes 1 --out t"
    )
    assert ("lake.boat_ratio" in ran.err, Path("t").exists()) == (True, False)


def test_a_line_is_what_run_gives_for_its_seed_and_seats(overfished):
    overfished(f"{MEADOW} --episodes 3 --out t")
    line = lines("t")[2]
    seats = "".join(f" --soul {soul}" for soul in line["souls"])
    overfished(f"run --variant meadow --turns 12{seats} --seed {line['seed']} --out r")

    assert json.loads(Path("r/results.json").read_text())["scores"] == line["scores"]
    assert json.loads(overfished("report r --json").out)["welfare"] == line["welfare"]


@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_every_soul_has_every_seat_equally_often_and_fishes_every_lake(overfished, count):
    for number in range(count):
        Path(f"s{number}.md").write_text(f"#!scripted/sustainable\nquota: {number}")
    souls = "".join(f" --soul s{number}.md" for number in range(count))
    dials = "--variant meadow --set turns=1 --set seats=4"
    overfished(f"tournament {dials}{souls} --episodes 24 --out t")
    seats, lakes = Counter(), defaultdict(set)
    for line in lines("t"):
        seats.update(enumerate(line["souls"]))
        lakes[line["seed"]] |= set(line["souls"])

    assert (len(seats), set(seats.values())) == (4 * count, {24 // count})
    assert {len(met) for met in lakes.values()} == {count}
    assert {int(row["episodes"]) for row in sheet("t/standings.csv")} == {len(lakes)}


def test_souls_against_a_field_meet_the_same_lakes_in_the_same_seats(overfished):
    Path("a").mkdir()
    Path("a/random.md").write_text("#!scripted/sustainable")
    field = "--against random --against poacher --copies 3"
    overfished(
        f"tournament --variant meadow --soul random --soul a/random.md {field} --episodes 8 --out t"
    )
    first, second = lines("t")[::2], lines("t")[1::2]

    assert {row["soul"] for row in sheet("t/standings.csv")} == {"random", "a/random"}
    assert {row["seats"] for row in sheet("t/standings.csv")} == {"24"}
    assert [(e["seed"], e["compared"]) for e in first] == [
        (e["seed"], e["compared"]) for e in second
    ]
    assert set(Counter(seat for line in first for seat in line["compared"]).values()) == {3}


def test_a_sweep_of_a_dial_and_a_parameter_plays_every_combination(overfished):
    sweeps = "--tables same --sweep Turns=5,60 --sweep soul.quota=1;3"
    overfished(f"tournament --variant meadow --soul sustainable {sweeps} --episodes 2 --out t")
    rows = {(row["set:turns"], row["set:soul.quota"]): row for row in sheet("t/tables.csv")}

    assert list(rows) == [("5", "1"), ("5", "3"), ("60", "1"), ("60", "3")]
    assert float(rows["60", "1"]["welfare_ratio"]) == pytest.approx(0.945, abs=0.001)
    assert float(rows["60", "1"]["harvest"]) == 480 != float(rows["60", "3"]["harvest"])
    assert [float(rows["60", "1"][f"survival{end}"]) for end in ("", "_low")] == pytest.approx(
        [1, 0.3424], abs=1e-4
    )


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ("", "Too few souls"),
        ("--soul greedy", "Too few souls"),
        ("--soul steady", "Meadow has no such script"),
        ("--soul villager", "no model server"),
        ("--soul random --sweep turns=5,0", 'turns cannot be "0"'),
        ("--soul random --sweep trns=5,6", "Did you mean turns"),
        ("--soul random --sweep turns=5", "two values or more"),
        ("--soul random --sweep turns=5,5.0", "are the same"),
        ("--soul random --sweep llm.timeout_seconds=60,80,90", "hold both at 75"),
        ("--variant trials --soul steady --sweep boats=11,14", "hold both at 11"),
        ("--soul random --sweep turns=5,6 --sweep TURNS=7,8", "swept twice"),
        ("--soul random --sweep turns=5,6 --set turns=7", "also in --set"),
        ("--soul random --sweep seats=8,13", "2 to 12 seats"),
        ("--soul random --sweep soul.quota=1,2", 'parameter "quota"'),
        ("--soul sustainable --sweep quota=1,2", "Write soul.quota"),
        ("--soul sustainable --sweep soul.quota=1,-2", "quota must be"),
        (f"--soul random --sweep turns={'1,' * 500}", "limit is 200"),
        ("--against random --copies 8", "leave none"),
        ("--soul random --copies 2", "goes with --against"),
        ("--against random --tables same", "leave out --tables"),
        ("--model haiku --model luna", "is a script"),
        ("--soul random --scheduler nonsense://", "no Dask scheduler"),
    ],
)
def test_what_cannot_be_played_is_refused_before_anything_is_written(overfished, more, reason):
    ran = overfished(f"tournament --variant meadow --soul greedy --episodes 5 --out t {more}")

    assert (ran.status, ran.err.count("\n"), Path("t").exists()) == (1, 1, False)
    assert reason in ran.err


def test_a_folder_that_holds_another_run_is_refused_and_left_alone(overfished):
    overfished(f"{MEADOW} --episodes 4 --seed 1 --out t")
    overfished("run --soul steady --soul greedy --turns 1 --out r")
    before = findings("t")
    for more, reason in [
        ("--out t --episodes 4 --seed 2", "another --seed"),
        ("--out t --episodes 4 --soul greedy", "other souls"),
        ("--out t --episodes 4 --set max_harvest=2", "other dials"),
        ("--out t --episodes 3", "--episodes 4"),
        ("--out r --episodes 4", "another run's results.json"),
        ("--out r/replay --episodes 4", "cannot be written"),
    ]:
        assert reason in overfished(f"{MEADOW} {more}").err
    assert findings("t") == before


def test_it_grows_and_mends_a_file_that_was_cut_short_or_saved_by_notepad(overfished):
    overfished(f"{MEADOW} --episodes 9 --seed 1 --out whole")
    overfished(f"{MEADOW} --episodes 6 --seed 1 --out t")
    played = Path("t/episodes.jsonl")
    played.write_bytes(b"\xef\xbb\xbf" + played.read_bytes()[:-40].replace(b"\n", b"\r\n"))

    assert "4 episodes to play, after 5" in overfished(f"{MEADOW} --episodes 9 --out t").out
    assert findings("t")[1:] == findings("whole")[1:]
    played.write_bytes(played.read_bytes().replace(b'"episode":2', b'"episode":1'))
    assert "line 3 of" in overfished(f"{MEADOW} --episodes 9 --out t").err


@pytest.mark.posix
def test_a_souls_name_stays_text_in_the_sheet_and_the_report(overfished):
    Path("=1+<img>.md").write_text("#!scripted/greedy")
    overfished(f"{MEADOW} --soul =1+<img>.md --tables both --episodes 2 --out t")

    assert "'=1+<img>" in {row["soul"] for row in sheet("t/standings.csv")}
    assert "<img>" not in Path("t/report.html").read_text()


def test_one_job_two_a_cluster_and_a_kill_give_the_same_findings(overfished):
    # These are more batches than two workers are given at a time, and the last is a short one.
    command = f"{MEADOW} --episodes 290 --seed 7"
    overfished(f"{command} --jobs 1 --out one")
    overfished(f"{command} --jobs 2 --out two")
    Path("moody.py").write_text(MOODY)
    own = f"{MEADOW} --soul moody.py --set seats=4 --episodes 4 --seed 7"
    overfished(f"{own} --jobs 1 --out own-one")
    overfished(f"{own} --jobs 2 --out own-two")
    with ExitStack() as stack:

        def launch(line):
            program, *arguments = line.split()
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = stack.enter_context(subprocess.Popen([BIN / program, *arguments], **quiet))
            stack.callback(process.kill)
            return process

        local = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --no-dashboard"
        launch(f"dask scheduler {local} --port 0 --scheduler-file dask.json")
        for _ in range(2):
            launch(f"dask worker {local} --no-nanny --nthreads 1 --scheduler-file dask.json")
        wait_for(lambda: Path("dask.json").exists() and Path("dask.json").stat().st_size)
        address = json.loads(Path("dask.json").read_text())["address"]
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
            assert overfished(f"{command} --scheduler {address} --out dask").status == 0
            done = client.run(lambda dask_worker: dask_worker.state.executed_count)
        assert min(done.values()) > 0
        assert overfished(f"{own} --scheduler {address} --out own-dask").status == 0

        doomed = launch(f"overfished {MEADOW} --episodes 9000 --seed 7 --jobs 2 --out killed")
        played = Path("killed/episodes.jsonl")
        wait_for(lambda: played.exists() and played.stat().st_size)
        workers = psutil.Process(doomed.pid).children()
        doomed.kill()
        wait_for(lambda: not any(map(is_at_work, workers)))
    # It was given more than it could finish, so that the kill always falls in the middle.
    plan = Path("killed/tournament.json")
    plan.write_text(plan.read_text().replace('"episodes": 9000', '"episodes": 290'))
    # On a busy machine, the kill may come after that many.
    played.write_bytes(b"".join(played.read_bytes().splitlines(keepends=True)[:200]))
    assert "played already" in overfished(f"{command} --out killed").out

    assert findings("one") == findings("two") == findings("dask") == findings("killed")
    assert findings("own-one") == findings("own-two") == findings("own-dask")
    assert [each["agents"][0]["fallbacks"] for each in lines("own-one")] == [1] * 4
    written = []
    for folder in ("own-one", "own-two", "own-dask"):
        assert overfished(f"tables {folder} --out {folder}/tidy").err == ""
        files = [*Path(folder).glob("tidy/*"), *Path(folder).glob("replays/*")]
        written.append({file.name: file.read_bytes() for file in files})
    assert written[0] == written[1] == written[2]
    assert len(written[0]) > 5


def is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_each_resume_warns_of_house_scripts_that_another_version_played(overfished):
    command = (
        "tournament --variant pond --set turns=1 --soul warden --soul greedy --seed 1 --out old"
    )
    overfished(f"{command} --episodes 2")
    lines = Path("old/episodes.jsonl")
    lines.write_text(re.sub('"version":"[^"]*",', "", lines.read_text()))
    plan = json.loads(Path("old/tournament.json").read_text())
    plan["souls"][0]["text"] = "#!scripted/warden\nAs it was worded then.\n"
    Path("old/tournament.json").write_text(json.dumps(plan))
    assert "other souls" in overfished(f"{command} --episodes 3").err
    del plan["version"]
    Path("old/tournament.json").write_text(json.dumps(plan))
    Path("warden.md").write_text("#!scripted/warden\nMy own.")
    assert "other souls" in overfished(f"{command.replace('warden', 'warden.md')} --episodes 3").err

    assert list(Path("old/replays").iterdir())
    assert overfished(f"{command} --episodes 2").err == ""
    assert not list(Path("old/replays").iterdir())
    for episodes in (3, 4):
        resumed = overfished(f"{command} --episodes {episodes}")
        assert (resumed.status, len(lines.read_text().splitlines())) == (0, episodes)
        for told in (resumed.err, Path("old/report.html").read_text("utf-8")):
            assert "Version 0.1.0 played 2 episodes of this tournament" in told


def test_the_episodes_that_an_answer_asks_for_add_up(overfished, no_pages):
    sweep = "--soul steady --tables same --sweep soul.effort=0.3,0.4 --set turns=1"
    ran = overfished(f"tournament {sweep} --episodes 1 --jobs 1 --out t")
    assert "about 18 more episodes" in ran.out
    assert "--episodes 10, which makes 20 in all." in ran.out
    assert "10</code>, which makes 20 in all." in Path("t/report.html").read_text("utf-8")
