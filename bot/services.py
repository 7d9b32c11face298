"""What every front end is given."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.host.host import Host
from bot.settings import Settings
from bot.store.database import Database
from bot.village.casting import Casting
from engine import Variant


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    variants: Mapping[str, Variant]
    db: Database
    host: Host
    casting: Casting
