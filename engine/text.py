"""Text as people save and type it."""

import codecs
import re
import unicodedata

from engine.errors import Refusal

# Controls, lone surrogates, and the marks that hide text or reverse what follows them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff"
    "\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\U000e0001]"
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


def one_line(text: str) -> str:
    """Text with no line breaks or unseen marks, so that it cannot pose as another speaker."""
    return " ".join(_UNSEEN.sub("", text).split())


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def figure(amount: float) -> str:
    """An amount to two decimals at most, and with none when it is whole."""
    return f"{round(amount, 2) + 0.0:,.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    return f"{round(share * 100, 2):g}%"


def quoted(value: object) -> str:
    """Somebody's input, short and on one line, to repeat in an error message."""
    try:
        text = str(value)
    except (RecursionError, ValueError):  # Nested too deeply, or a number with too many digits.
        text = "…"
    return f'"{shorten(one_line(text[:200]), 40)}"'


def decode_text(data: bytes) -> str:
    """A text file in any encoding that Notepad offers, with plain line feeds."""
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = "\x00"
    if _BINARY.search(text):
        raise Refusal("This is not a text file. Save it as plain text (UTF-8).")
    text = re.sub("\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return unicodedata.normalize("NFC", text)


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # UTF-16 with no mark: its first characters, being ASCII, have a zero in every other byte.
    if len(data) >= 4 and data[1] == data[3] == 0:
        return "utf-16-le"
    if len(data) >= 4 and data[0] == data[2] == 0:
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
