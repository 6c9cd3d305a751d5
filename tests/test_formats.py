"""Stored campaigns open to the values that they were written with."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import GM, sql
from tracker.campaign import REGISTRY
from tracker.core.state import Event
from tracker.store.codec import Codec

STORED = sorted(Path(__file__).with_name("formats").glob("*.campaign"))


@pytest.mark.parametrize("without_caches", [False, True])
@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
def test_a_stored_campaign_opens_to_known_values(stored, without_caches, tmp_path):
    known = json.loads(stored.with_suffix(".json").read_text("utf-8"))
    with GM(shutil.copy(stored, tmp_path)) as gm:
        gm.reopen(without_caches=without_caches)
        assert gm.verify().digest == known["digest"]
        assert {line: gm(line).value for line in known["values"]} == known["values"]
        gm("undo 20")
        gm("wait 1d through")
        gm.verify()


def test_the_stored_campaigns_hold_every_event(tmp_path):
    copies = (shutil.copy(stored, tmp_path) for stored in STORED)
    topics = {topic for copy in copies for (topic,) in sql(copy, "SELECT topic FROM stored_events")}
    assert topics == {*Codec(REGISTRY).events, "entry"}


def test_an_old_shape_of_an_event_is_upcast():
    class Rested(Event):
        TOPIC = "rested"
        class_version = 2
        seconds: int

        @staticmethod
        def upcast_v1_v2(fields):
            fields["seconds"] = fields.pop("hours") * 3600

    codec = Codec(REGISTRY)
    codec.events["rested"] = Rested
    assert codec.decode_event("rested", codec.transcoder.encode({"hours": 2})) == Rested(7200)
    assert codec.decode_event("rested", codec.encode_event(Rested(5))) == Rested(5)
