"""What a headless run tells as it goes, and the moves and calls that it keeps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot.lab.run_record import Move
from engine.actions import Action
from engine.events import Json
from engine.game import Step
from souls.llm.trouble import Trouble


class Watcher:
    """Is told of a run's progress. Each method does nothing unless it is overridden."""

    def opened(self, step: Step) -> None: ...

    def rewriting(self) -> None:
        """The episode is over, and playbooks are next."""

    def logged(self, seat: int, text: str) -> None: ...

    def troubled(self, trouble: Trouble) -> None:
        """Called once for each kind of trouble, and again if it was a warning or proves lasting."""


NOBODY = Watcher()


@dataclass(frozen=True, slots=True)
class TroublesOnce(Watcher):
    """Reports each kind of trouble once, however many runs it watches."""

    tell: Callable[[str], None]
    told: set[str] = field(default_factory=set)

    def troubled(self, trouble: Trouble) -> None:
        if trouble.kind not in self.told:
            self.told.add(trouble.kind)
            self.tell(trouble.message)


@dataclass(slots=True)
class Recorder:
    """Keeps one run's moves and calls, and tells its watcher."""

    watcher: Watcher
    moves: list[Move] = field(default_factory=list)
    calls: list[Json] = field(default_factory=list)
    _told: set[tuple[str, bool]] = field(default_factory=set)

    def moved(self, move: Move, log: str) -> None:
        self.moves.append(move)
        self.watcher.logged(move.seat, log)

    def troubled(self, trouble: Trouble) -> None:
        if (trouble.kind, trouble.lasting) not in self._told:
            self._told.add((trouble.kind, trouble.lasting))
            self.watcher.troubled(trouble)


def move_in(number: int, step: Step, seat: int, actions: Sequence[Action] | None) -> Move:
    taken = None if actions is None else [dict(action) for action in actions]
    return Move(number, step.turn, step.kind, step.title, seat, taken)
