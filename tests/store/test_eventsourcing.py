"""What anyone who knows the `eventsourcing` library may expect of a campaign's application."""

from functools import partial

import pytest
from eventsourcing.application import AggregateNotFoundError

from tests.support import sql
from tracker.errors import FileTrouble


def getter(streams):
    return partial(streams.repository.get, projector_func=streams.project)


def test_the_repository_gives_every_thing_on_the_table(busy):
    get = getter(busy.journal.streams)
    assert {id: get(id) for id in busy.table.states} == busy.table.states
    kinds = [type(get(busy.table.named(name).id)) for name in ("Vex", "Wardens", "Cloak")]
    assert [kind.__name__ for kind in kinds] == ["Character", "Swarm", "Gadget"]


@pytest.mark.parametrize("without_snapshots", [False, True])
def test_the_repository_gives_any_version_across_rewinds(gm, without_snapshots):
    streams, seen = gm.journal.streams, {}
    gm("character Vex hp=20")
    id = gm.table.named("Vex").id
    for line in (
        "hurt Vex 1",
        "hurt Vex 2",
        "undo 2",
        "redo",
        "hurt Vex 5",
        "amend 2 hurt Vex 3",
        "undo",
    ):
        gm(line)
        seen[streams.latest_version(id)] = gm.table.states[id]
    if without_snapshots:
        sql(gm.path, "DELETE FROM stored_snapshots")
    assert [getter(streams)(id, version=v).balance("hp") for v in seen] == [
        19,
        17,
        20,
        19,
        14,
        12,
        14,
    ]
    assert {version: getter(streams)(id, version=version) for version in seen} == seen


def test_what_is_absent_is_not_found(gm):
    get = getter(gm.journal.streams)
    gm("character Vex")
    id = gm.table.named("Vex").id
    for line in ("undo", "redo\nremove Vex"):
        gm.play(line)
        for missing in (id, "nobody"):
            with pytest.raises(AggregateNotFoundError):
                get(missing)
    assert get(id, version=1).name == "Vex"


def test_a_snapshot_is_stored_used_and_verified(gm):
    streams = gm.journal.streams
    gm.play("character Vex hp=9\nhurt Vex 2\nundo")
    vex = gm.table.named("Vex")
    (snapshot,) = streams.snapshots.get(vex.id)
    assert snapshot == (vex.id, streams.latest_version(vex.id), vex)
    gm.verify()
    sql(gm.path, "UPDATE stored_snapshots SET state=CAST(replace(state, 'Vex', 'Vax') AS BLOB)")
    assert getter(streams)(vex.id).name == "Vax"
    with pytest.raises(FileTrouble, match="stored_snapshots"):
        gm.verify()


def test_the_mapper_reads_and_writes_the_whole_notification_log(demo):
    streams = demo.journal.streams
    demo("undo")
    notifications = streams.notification_log.select(start=1, limit=1000)
    assert len(notifications) == demo.verify().events
    events = [streams.mapper.to_domain_event(each) for each in notifications]
    assert events[-1].content.entry == demo.journal.last
    assert [streams.mapper.to_stored_event(e).state for e in events] == [
        n.state for n in notifications
    ]


def test_a_line_is_saved_by_the_application_in_one_transaction(demo, monkeypatch):
    streams, saved, statements = demo.journal.streams, [], []
    save = streams.save
    monkeypatch.setattr(streams, "save", lambda pending: saved.extend(save(pending)) or saved)
    before = streams.recorder.max_notification_id()
    demo.journal.database.connection.set_trace_callback(statements.append)
    demo("hurt Vex 1d6")
    assert statements.count("BEGIN IMMEDIATE") == 1
    assert len(saved) == streams.recorder.max_notification_id() - before > 2
    assert [s for s in statements if s.startswith(("BEGIN", "COMMIT"))][-2:] == [
        "BEGIN IMMEDIATE",
        "COMMIT",
    ]
