"""Text as people save and type it."""

import json
import re
import unicodedata

from engine.errors import Refusal

# Controls, lone surrogates, and all that Unicode lets a screen ignore, bar the shaping marks below.
# England, Scotland and Wales spell their flags in tag characters, and are the only ones to do so.
_UNSEEN = re.compile(
    "(\U0001f3f4\U000e0067\U000e0062(?:\U000e0065\U000e006e\U000e0067"
    "|\U000e0073\U000e0063\U000e0074|\U000e0077\U000e006c\U000e0073)\U000e007f)"
    "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e"
    "\u200f\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0d\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Emoji and some scripts need one selector and one joiner after a character. More can spell a text.
_SELECTORS, _JOINERS = "\u180b-\u180f\ufe0e\ufe0f", "\u200c\u200d"
_SHAPING = re.compile(
    f"(?=[{_SELECTORS}{_JOINERS}])"
    f"((?<=[^\\s!-~])[{_SELECTORS}]?[{_JOINERS}]?|(?<=[0-9#*])\ufe0f(?=\u20e3))?"
    f"[{_SELECTORS}{_JOINERS}]*"
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


def without_unseen(text: str) -> str:
    """Removes the characters that a model would read and a person would not see."""
    if text.isascii() and text.isprintable():
        return text
    return _SHAPING.sub(r"\1", _UNSEEN.sub(r"\1", text))


def one_line(text: str) -> str:
    """Removes line breaks and unseen marks, so that a text cannot pose as another speaker."""
    return " ".join(without_unseen(text).split())


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def figure(amount: float) -> str:
    """Writes an amount to two decimals at most, and with none when it is whole."""
    return f"{round(amount, 2) + 0.0:,.2f}".rstrip("0").rstrip(".")


def dollars(amount: float) -> str:
    """Writes a price, and never one that is small as if it were nothing."""
    return f"${max(amount, 0.001):.3f}" if 0 < amount < 0.01 else f"${amount:,.2f}"


def percent(share: float) -> str:
    return f"{round(share * 100, 2):g}%"


def quoted(value: object) -> str:
    """Quotes somebody's input, short and on one line, to repeat in an error message."""
    try:
        text = str(value)
    except (RecursionError, ValueError):  # Nested too deeply, or a number with too many digits.
        text = "…"
    return f'"{shorten(one_line(text[:200]), 40)}"'


def decode_bytes(data: bytes, errors: str = "strict") -> str:
    """Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    # Detectors that go by statistics misread short files, such as "Grüße" or "5 €".
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.decode("cp1252" if encoding == "utf-8" else encoding, errors)


def decode_text(data: bytes) -> str:
    """Returns the text of a saved file, with plain line feeds. A binary file is refused."""
    try:
        text = decode_bytes(data)
    except UnicodeDecodeError:
        text = "\x00"
    if _BINARY.search(text):
        raise Refusal("This is not a text file. Save it as plain text (UTF-8).")
    text = re.sub("\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return unicodedata.normalize("NFC", text)
