"""Reading files of bounded size: .env, variants, the model table and replays."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from engine.errors import Refusal

MOST_BYTES = 262_144

_Read = TypeVar("_Read")


def read_small_file(path: Path, read: Callable[[bytes], _Read], most: int = MOST_BYTES) -> _Read:
    """What `read` makes of a file's bytes. Any `Refusal` begins with the file's name."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
        if len(data) > most:
            raise Refusal(f"This is too large: the limit is {most:,} bytes.")
        return read(data)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    except OSError as error:
        raise Refusal(f"{path}: This cannot be read ({error.strerror}). Check the path.") from None
