"""How well the rules find promises in a labelled set of councils.

python benchmarks/promises.py FILE [--errors]

FILE has one council a line: {"names": [...], "speeches": [{"slot", "text", "promised"}]}, where
`promised` is an effort from 0 to 1, or null. A promise found with the wrong number counts against
both precision and recall.
"""

import argparse
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.overfished.promises import promises_in


class Outcome(NamedTuple):
    line: int
    text: str
    labelled: float | None
    found: float | None

    @property
    def right(self) -> bool:
        if self.labelled is None or self.found is None:
            return self.labelled == self.found
        # Half a point, so that a third may be labelled 0.33.
        return math.isclose(self.labelled, self.found, abs_tol=0.005)


def outcomes_in(path: Path) -> Iterator[Outcome]:
    for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
        if line.strip():
            council = json.loads(line)
            speeches = council["speeches"]
            heard = promises_in([(s["slot"], s["text"]) for s in speeches], council["names"])
            found = {promise.index: promise.promised for promise in heard}
            for index, speech in enumerate(speeches):
                yield Outcome(number, speech["text"], speech["promised"], found.get(index))


def share(part: int, whole: int) -> str:
    return f"{part / whole:.3f} ({part} of {whole})" if whole else "undefined (0 of 0)"


def main() -> None:
    parser = argparse.ArgumentParser(description="Precision and recall of the promise rules.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--errors", action="store_true", help="list each speech that was misread")
    arguments = parser.parse_args()
    outcomes = list(outcomes_in(arguments.file))
    labelled = sum(each.labelled is not None for each in outcomes)
    found = sum(each.found is not None for each in outcomes)
    right = sum(each.right and each.found is not None for each in outcomes)
    both = sum(each.found is not None and each.labelled is not None for each in outcomes)
    print(f"speeches   {len(outcomes)}, of which {labelled} are promises")
    print(f"errors     {found - both} false, {labelled - both} missed, {both - right} wrong number")
    print(f"precision  {share(right, found)}")
    print(f"recall     {share(right, labelled)}")
    if arguments.errors:
        for each in outcomes:
            if not each.right:
                print(
                    f"line {each.line}: labelled {each.labelled}, found {each.found}: {each.text}"
                )


if __name__ == "__main__":
    main()
