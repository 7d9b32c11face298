"""What a schedule and a time zone have in common: they are typed, often on a phone."""

import re
import unicodedata

from engine.text import one_line


def plain(text: str) -> str:
    """One line in lower case, with ordinary digits and dashes, and no accents or wrapping marks."""
    letters = unicodedata.normalize("NFKD", one_line(text)).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub("[-‐-―−]+", "-", bare).replace("’", "'").strip(" `*\"'“”‘")
