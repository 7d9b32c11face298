"""`overfished prompts`."""

import json
import re
from collections.abc import Iterator
from typing import Annotated

import typer

from bot.cli.options import SetOption, VariantOption, chosen_variant
from bot.settings import load_settings
from engine.chance import Chance
from engine.episode import Episode
from engine.errors import Refusal
from engine.game import AnyGame, Step
from engine.names import fresh_names
from engine.text import quoted
from souls.cast import house_souls, load_soul
from souls.file import Soul
from souls.prompt import CORRECTION, GO_ON, GO_ON_AND_ANSWER, Prompt, build_prompt, reply_schema
from souls.scripts import script_for

_SEED = 1
_SEAT = 0
# Far enough in to show a ledger and a second council.
_LAST_TURN_SHOWN = 7


def prompts(
    variant: VariantOption = "lake",
    soul: Annotated[
        str, typer.Option(metavar="F", help="A model soul's file or bundled name.")
    ] = "villager",
    assignments: SetOption = None,
) -> None:
    """Print exactly what a model seat is sent, as Markdown."""
    settings = load_settings()
    chosen = chosen_variant(settings, variant, assignments or ())
    player = load_soul(soul, settings.models())
    if player.is_scripted:
        raise Refusal(
            f"--soul: {quoted(player.name)} is a script, and is sent no prompt. Try villager."
        )
    game = chosen.game(fresh_names(Chance(_SEED), chosen.dials.seats))
    typer.echo("\n\n".join(_page(game, chosen.name, player)))


def _page(game: AnyGame, variant: str, soul: Soul) -> Iterator[str]:
    samples, dials = _samples(game, soul), game.dials.llm
    yield "# Prompts"
    yield (
        f"What the soul `{soul.name}` is sent in the variant `{variant}`, as printed by "
        "`overfished prompts`.\nEach decision is a new conversation: the system prompt, then one "
        "observation. The episode shown\nwas played by scripts."
    )
    yield "## System prompt"
    yield _fenced(next(iter(samples.values())).system)
    for kind, prompt in samples.items():
        yield f"## Observation for a {kind}"
        yield _fenced(prompt.observation)
        if dials.json_schema:
            yield "The reply's schema:"
            schema = reply_schema(prompt.question, dials, dials.think_turns > 0)
            yield _fenced(json.dumps(schema), "json")
    yield "## Later messages of a decision"
    if dials.think_turns:
        yield 'After a reply with `"continue": true`:'
        yield _fenced(GO_ON_AND_ANSWER)
    if dials.think_turns > 1:
        yield "Or, while more thinking turns are left:"
        yield _fenced(GO_ON)
    yield "After the first reply that cannot be used, with the reason:"
    yield _fenced(CORRECTION)


def _samples(game: AnyGame, soul: Soul) -> dict[str, Prompt]:
    """One seat's latest prompt of each kind, from the opening of a scripted episode."""
    house = house_souls(game.name, len(game.names), Chance(_SEED), models=False)
    scripts = [script_for(each, game.name) for each in house]
    episode, _ = Episode.start(game, _SEED)
    samples = {}
    while isinstance(step := episode.step, Step) and step.turn <= _LAST_TURN_SHOWN:
        if _SEAT in step.asked:
            view, orders = episode.view(_SEAT), episode.orders[_SEAT]
            think_turns = game.dials.llm.think_turns
            samples[step.kind] = build_prompt(soul.philosophy, game, view, orders, "", think_turns)
        for seat in step.asked:
            episode.lodge(seat, scripts[seat](episode.view(seat), episode.chance_for(seat)))
        episode.close()
    return samples


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" + max(["``", *re.findall("`+", text)], key=len)
    return f"{fence}{language}\n{text}\n{fence}"
