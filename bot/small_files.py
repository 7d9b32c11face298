"""Reading the small files that an operator writes: .env, variants and the model table."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from engine.errors import Refusal

MOST_BYTES = 262_144

_Read = TypeVar("_Read")


def read_small_file(path: Path, read: Callable[[bytes], _Read]) -> _Read:
    """What `read` makes of a file's bytes. Any `Refusal` begins with the file's name."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"This is too large: the limit is {MOST_BYTES:,} bytes.")
        return read(data)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    except OSError as error:
        raise Refusal(f"{path}: This cannot be read ({error.strerror}). Check the path.") from None
