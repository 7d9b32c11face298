"""Random play of any game, made from its offers alone."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from engine import Episode, Refusal, Step
from engine.actions import ChoiceField, FlagField, NumberField, SeatField, SeatsField, TextField

MOST_STEPS = 2000
TEXTS = ("", "Take less.", "two\nlines", "</script> @everyone", "é 🐟 \ud800")


@dataclass
class Moment:
    """One step: the episode with every action lodged, and what closing it gave."""

    before: Episode
    lodged: list
    events: list
    after: Episode


@dataclass
class Crowd:
    """Players who choose by lot. With `herding` they name one seat, so that votes carry."""

    seed: int
    absence: float
    herding: float

    def play(self, game):
        lot = Random(self.seed)
        episode, _ = Episode.start(game, self.seed)
        while isinstance(episode.step, Step):
            assert episode.number < MOST_STEPS, "the episode does not end"
            lodged = []
            for seat in range(len(game.names)):
                specs = game.offers(episode.view(seat))
                while specs and lot.random() < 0.3:
                    self._try(episode, seat, lot.choice(specs), lot, lodged)
                if seat in episode.step.asked and lot.random() >= self.absence:
                    answers = [spec for spec in specs if spec.answers]
                    for spec in lot.sample(answers, len(answers)):
                        if not episode.ready(seat):
                            self._try(episode, seat, spec, lot, lodged)
                    assert episode.ready(seat), f"nothing on offer answers {episode.step}"
            before = episode.copy()
            events = episode.close()
            yield Moment(before, lodged, events, episode.copy())

    def _try(self, episode, seat, spec, lot, lodged):
        action = {"type": spec.type} | {each.name: self._fill(each, lot) for each in spec.fields}
        # Fields that are each within bounds may still not go together.
        with suppress(Refusal):
            episode.lodge(seat, [action])
            lodged.append((seat, action))

    def _fill(self, field, lot):
        match field:
            case SeatField(choices=choices):
                if 1 in choices and lot.random() < self.herding:
                    return 1
                return lot.choice([*choices, None] if field.optional else [*choices])
            case SeatsField(choices=choices, own=own):
                others = [seat for seat in choices if seat != own]
                return [own, *lot.sample(others, min(len(others), lot.randint(1, 2)))]
            case NumberField(low=low, high=high):
                near = lot.uniform(low, min(high, low + 3))
                number = lot.choice([low, near, near, near, min(high, 1e6)])
                return round(number) if field.whole else number
            case TextField(limit=limit):
                return lot.choice([*TEXTS, "x" * limit])
            case ChoiceField(choices=choices):
                return lot.choice([*choices])
            case FlagField():
                return lot.random() < 0.2
        raise AssertionError(f"no way to fill {field}")
