"""The maker runs once a release, so only this test notices when a change breaks it."""

import json
from pathlib import Path

from tests.releases.make import make


def test_the_next_release_can_store_every_kind_of_thing_that_earlier_ones_did(tmp_path):
    made = tmp_path / "next"
    make(made)
    facts = json.loads((made / "facts.json").read_text())
    for stored in Path(__file__).parent.glob("*/facts.json"):
        assert set(json.loads(stored.read_text())) <= set(facts)
        assert [
            each.name for each in stored.parent.iterdir() if not (made / each.name).exists()
        ] == []
