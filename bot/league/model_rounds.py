"""A round of a model league: the models together, and each at a table of its own."""

from bot.league.rotation import rotated
from bot.store.episodes import Sitter
from bot.store.seasons import Charter, Season
from bot.store.villagers import HOUSE, Kind, Who
from bot.village.register import Register
from engine import Chance
from souls.file import Soul


def tables_of(charter: Charter, number: int, chance: Chance) -> list[tuple[Kind, list[Soul]]]:
    souls, seats = charter.contenders, charter.variant.dials.seats
    return [
        *(("mixed", table) for table in rotated(souls, seats, number, chance)),
        *(("alone", [soul] * seats) for soul in souls),
    ]


async def seat_models(register: Register, season: Season, number: int) -> list[list[Sitter]]:
    """All of a model's seats at one kind of table go on one villager's record."""
    tables = []
    for kind, souls in tables_of(season.charter, number, Chance(season.id)):
        whos = [Who(HOUSE, kind, soul.name) for soul in souls]
        cast = await register.enrol(season.guild, whos, named=False)
        tables.append([Sitter(soul=s, villager=v.id) for s, v in zip(souls, cast, strict=True)])
    return tables
