"""Randomness as a function of the seed and a key, so that no generator is ever stored."""

from hashlib import blake2b
from random import Random

_BLANK_HASH = blake2b(digest_size=16)


class Chance:
    """Draws named by a stream and keys, such as `("luck", turn, seat)`.

    The same name always gives the same draw, and no draw gives away the seed or another draw.
    """

    __slots__ = ("_opening",)

    def __init__(self, seed: int) -> None:
        self._opening = f"({seed!r}, "

    def fraction(self, stream: str, *keys: int | str) -> float:
        """Draws one number from [0, 1), much more cheaply than a generator does."""
        return (self._bits(stream, keys) >> 75) / 2**53

    def uniform(self, bounds: tuple[float, float], stream: str, *keys: int | str) -> float:
        low, high = bounds
        return low + (high - low) * self.fraction(stream, *keys)

    def whole(self, bounds: tuple[int, int], stream: str, *keys: int | str) -> int:
        """Draws one whole number, both bounds included."""
        low, high = bounds
        return low + self._bits(stream, keys) % (high - low + 1)

    def generator(self, stream: str, *keys: int | str) -> Random:
        """Returns a fresh generator, for shuffles and runs of draws."""
        return Random(self._bits(stream, keys))

    def fork(self, stream: str, *keys: int | str) -> "Chance":
        """Returns a separate source of draws, from which these draws cannot be worked out."""
        return Chance(self._bits(stream, keys))

    def _bits(self, stream: str, keys: tuple[int | str, ...]) -> int:
        digest = _BLANK_HASH.copy()  # This is quicker than making one.
        digest.update(f"{self._opening}{stream!r}, {keys!r})".encode())
        return int.from_bytes(digest.digest())
