"""What the API gives the browser's table, in every game."""

import pytest

from bot.village.guessing import GUESS_SECONDS
from tests.support.browser_table import FOREIGN_WORDS, reaches, table_of

SHORT_GAMES = {
    "assembly": {"turns": 2, "commune_every": 1, "commune_rounds": 1, "seats": 4},
    "murky-lake": {"turns": 2, "commune_rounds": 1, "seats": 3},
    "trials": {"turns": 1},
    "meadow-anonymous": {"turns": 2},
    "commons-fog": {"turns": 3},
    "werewolf": {},
}


def words_on(card):
    """The bot's own words on a card, as opposed to what players wrote."""
    notes = [row["note"] for row in card["rows"]]
    sections = [line for heading, lines in card["sections"].items() for line in (heading, *lines)]
    labels = [control["label"] for row in card["controls"] for control in row]
    return [card["title"], card["lead"], *card["notes"], *notes, *sections, *labels]


@pytest.mark.parametrize("base", SHORT_GAMES)
async def test_a_story_reads_the_same_after_a_reload_in_the_pages_own_words(world, ada, base):
    room = await ada.open(variant=world.variant("brief", base, **SHORT_GAMES[base]), kind="person")
    story, words, news = [], [], {"next": 0, "over": False}
    while not news["over"]:
        news = await ada.ok("GET", f"{room}?after={news['next']}&wait=1&cards=1")
        story += news["story"]
        if screen := news.get("screen"):
            words += [screen["status"]["ask"], screen["glance"], *screen["pitch"]]
            words += words_on(screen["status"]) + words_on(screen["floor"] or screen["status"])
        for request in (each for each in news["messages"] if "legal" in each):
            words += words_on((await ada.act(room, request)).json()["receipt"])

    reloaded = await ada.ok("GET", f"{room}?cards=1")
    assert reloaded["story"] == story
    assert (await ada.ok("GET", f"{room}?after={news['next'] - 1}&cards=1"))["story"] == []
    words += [each for entry in story for each in words_on(entry["card"])]
    words += [news["ending"]["verdict"], *words_on(news["ending"]["result"])]
    assert [each for each in words if FOREIGN_WORDS.search(each)] == []
    steps = [each["data"]["title"] for each in reloaded["messages"] if each["kind"] == "step"]
    headings = [entry["card"]["title"] for entry in story if entry["kind"] == "heading"]
    assert all(step in each for step, each in zip(dict.fromkeys(steps), headings, strict=True))
    private = [entry for entry in story if entry["kind"] == "private"]
    if base == "murky-lake":
        assert len(private) == 2, "The end unseals everybody's turns, which are not this seat's."


async def test_a_move_for_a_turn_that_has_closed_is_refused_in_plain_words(world):
    table, clients = await table_of(world, "commons", 1)
    ((seat, client),), path = clients.items(), f"/api/rooms/{table.setup.id}/act"
    move = {"seat": seat, "during": "Turn 1", "action": {"type": "harvest", "amount": 1}}
    pact = {"type": "propose_pact", "kind": "harvest_cap", "parties": [seat, (seat + 1) % 5]}
    capless = await client.send("POST", path, move | {"action": pact})
    await client.ok("POST", path, move)
    await reaches(table, lambda board: board.turn == 2)
    late = await client.send("POST", path, move)

    assert (late.status_code, late.json()["error"]) == (
        409,
        "That came too late: it is now turn 2.",
    )
    assert (capless.status_code, FOREIGN_WORDS.findall(capless.json()["error"])) == (422, [])
    assert table.view_for(seat).orders.request is None


async def test_taps_are_refused_when_malformed_early_or_from_outside_the_table(world, ada):
    table, clients = await table_of(world, "quick-lake", 1)
    (client,), room = clients.values(), f"/api/rooms/{table.setup.id}"
    taps = (
        (client, "pick", {"type": "dance"}, 400),
        (client, "pick", {"type": "burn", "target": [1]}, 400),
        (client, "compose", {"action": {"draft": {"p": 1}}}, 400),
        (client, "compose", {"action": {"draft": "p.40.", "words": "many"}}, 400),
        (client, "guess", {"action": {"type": "done"}}, 409),
        (ada, "pick", {"type": "fish"}, 403),
        (ada, "compose", {"action": {}}, 403),
        (ada, "guess", {"action": {"type": "done"}}, 403),
    )
    for caller, route, body, status in taps:
        assert (await caller.send("POST", f"{room}/{route}", body)).status_code == status, body


async def test_a_guess_that_nobody_answers_closes_by_itself(world):
    variant = world.variant("trio", "quiet-lake", seats=3, turns=1)
    table, clients = await table_of(world, variant, 2)
    room, client = f"/api/rooms/{table.setup.id}", next(iter(clients.values()))
    for seat in clients:
        await table.act(seat, [{"type": "fish", "effort": 0.4}])
    while (news := await client.poll(room))["room"]["status"] != "finished":
        pass

    assert not news["over"]
    ending = (await client.ok("GET", f"{room}?cards=1"))["ending"]
    assert ending.keys() == {"result", "verdict", "guess", "seconds"}
    assert {len(row["figures"]) for row in ending["result"]["rows"]} == {1}, "Efforts are tells."
    world.clock.skip(GUESS_SECONDS)
    assert await client.until(room, "legal") is None
    ending = (await client.ok("GET", f"{room}?cards=1"))["ending"]
    assert ending["result"]["columns"] == ["score", "mean effort"]


async def test_the_guess_quotes_meadows_messages_which_are_no_speeches(world):
    table, clients = await table_of(world, world.variant("brief", "quick-meadow", turns=2), 2)
    (speaker, guesser), room = clients, f"/api/rooms/{table.setup.id}"
    await table.act(speaker, [{"type": "say", "text": "One each."}])
    for turn in (1, 2):
        await reaches(table, lambda board, turn=turn: board.turn == turn)
        for seat in clients:
            await table.act(seat, [{"type": "harvest", "amount": 1}])
    while (await clients[guesser].poll(room))["room"]["status"] != "finished":
        pass

    sheet = (await clients[guesser].ok("GET", f"{room}?cards=1"))["ending"]["guess"]
    assert {"seat": speaker, "text": "One each.", "aside": ""} in sheet["remarks"]


async def test_a_seat_that_is_muted_kicked_or_given_up_is_told_so_and_offered_no_move(world):
    table, clients = await table_of(world, "commons", 3)
    (kicked, gone, _), room = clients, f"/api/rooms/{table.setup.id}"

    async def offered():
        status = (await clients[kicked].ok("GET", f"{room}?cards=1"))["screen"]["status"]
        return "🔇" in status["ask"], {each["label"] for row in status["controls"] for each in row}

    _, before = await offered()
    await table.mute(kicked, muted=True)
    assert await offered() == (True, before - {"Say", "Whisper"}) and {"Say", "Max"} < before
    await table.kick(kicked)
    await clients[gone].ok("DELETE", f"{room}/seats/any")

    name = table.game.names[kicked]
    for seat, why in ((kicked, "A moderator has taken you out"), (gone, "You have left")):
        news = await clients[seat].ok("GET", f"{room}?cards=1")
        status, told = news["screen"]["status"], str(news["story"])
        assert (status["ask"].startswith(why), status["controls"]) == (True, [])
        assert f"muted **{name}**" in told and f"taken **{name}** out" in told


async def test_commons_offers_no_amount_past_the_limit_and_says_why_first_place_lost(world):
    variant = world.variant("steep", "commons", turns=2, limit_per_wealth=1, gate_fraction=0.99)
    table, clients = await table_of(world, variant, 2)
    (greedy, modest), room = clients, f"/api/rooms/{table.setup.id}"

    async def amounts(seat, card):
        screen = (await clients[seat].ok("GET", f"{room}?cards=1"))["screen"]
        return " ".join(each["label"] for each in screen[card]["controls"][0])

    async def harvest():
        await table.act(greedy, [{"type": "harvest", "amount": 50}])
        await table.act(modest, [{"type": "harvest", "amount": 1}])

    assert await amounts(greedy, "status") == await amounts(greedy, "step") == "1 2 3 Max"
    await harvest()
    await reaches(table, lambda board: board.turn == 2)
    assert await amounts(greedy, "status") == await amounts(modest, "step") == "1 2 3 5 Max"
    assert await amounts(modest, "status") == "1 2 3 Max"
    await harvest()
    news = await clients[greedy].ok("GET", f"{room}?cards=1")
    while "ending" not in news:
        news = await clients[greedy].ok("GET", f"{room}?cards=1&wait=1&after={news['next']}")
    assert news["ending"]["verdict"].endswith("but too few fish were left for a win.")
