from tests.support import sql
from tracker.history import log


def test_undo_is_a_tree_that_only_appends(gm):
    gm.play("character Vex hp=99\nhurt Vex 1\nhurt Vex 2\nhurt Vex 1d6 dice=4")
    written = sql(gm.path, "SELECT * FROM stored_events")
    gm.play("""
        undo ~ Undid #4 hurt Vex 1d6 dice=4
        redo ~ Vex hp 96 → 92
        undo
        hurt Vex 8
        redo !! nothing to redo
        undo
        undo
        get Vex hp -> 98
        undo 5 !! only enough to undo 2
        undo #2 !! drop 2
        restore #4
        get Vex hp -> 92
        undo
        get Vex hp -> 98
    """)
    assert sql(gm.path, "SELECT * FROM stored_events")[: len(written)] == written


def test_a_long_chain_of_rewinds_needs_no_snapshots(gm):
    gm("character Vex hp=9999")
    with gm.campaign.all_or_nothing():
        for _ in range(1100):
            gm.play("hurt Vex 1\nhurt Vex 5\nundo")
    sql(
        gm.path,
        "DELETE FROM stored_snapshots WHERE originator_version % 500",
        "DELETE FROM checkpoints",
    )
    gm.reopen()
    assert gm.get("Vex hp") == 9999 - 1100


def test_a_snapshot_verifies_however_it_spells_a_default(gm):
    gm.play("place Cave\ncharacter Vex hp=99 place=Cave\ngo Start Vex\n" + "hurt Vex 1\n" * 20)
    assert gm.verify().entries == 23


def test_marks_are_not_steps_and_keep_redo(gm):
    gm.play("""
        character Vex hp=9
        hurt Vex 1
        undo
        mark Door
        mark door !! is at #4
        mark 12 !! Use a word
        redo
        undo 2
        marks -> {"Door": 4}
        restore door
        get Vex hp -> 9
        restore dor !! Did you mean Door?
        restore 0 !! no entry #0
    """)


def test_looking_back_follows_renames_and_finds_the_removed(gm):
    gm.play("""
        character Vex hp=9
        character Rat hp=2
        hurt Vex 4
        rename Vex Vexa
        remove Rat
        get Vexa hp at=1 -> 9
        get Vex hp at=#3 -> 5
        get Rat hp at=4 -> 2
        get Rat hp at=1 !! No one called Rat
        show Rat at=2 ~ hp 2/2
    """)
    assert gm.journal.last.number == 5


def test_a_correction_lists_what_flips_and_is_one_undo(gm):
    gm.play("""
        character Vex level=1 bab=5
        bond Vex
        character Raider hp=30
        cast Vex plasma-blast target=Raider dice=15,13,1,2,3,4,5 -> "success"
    """)
    reply = gm("amend 1 character Vex level=1 bab=4")
    assert "#4 was: Vex casts Plasma Blast at Raider: success; now: " in reply.text
    assert "Raider hp 15 → 30" in reply.text
    gm.play("""
        amend 1 character Vexa level=1 bab=6 ~ Raider hp 30 → 15
        get Vexa nanounits -> 6
        get Raider hp at=5 -> 30
        undo
        get Raider hp -> 30
        undo
        get Raider hp -> 15
    """)
    gm.verify()


def test_a_correction_that_breaks_a_later_entry_names_it(gm):
    gm.play("""
        character Vex level=1
        bond Vex
        cast Vex plasma-blast dice=14 -> "no-activation"
        amend 1 character Vex level=1 concentration=1 !! #3 (cast Vex plasma-blast dice=14): it would need dice
        drop 2 !! #3 (cast Vex plasma-blast dice=14): it would be refused
        amend 3 undo !! a line of play
        undo
        drop 3 !! #3 is not in force
        drop 4 !! #4 (undo) is not a line of play
        drop 9 !! no entry #9
    """)


def test_faces_that_were_left_over_serve_a_later_correction(gm):
    gm.play("""
        character Vex level=1
        bond Vex
        cast Vex flight dice=14,13 -> "no-activation"
        insert 3 set Vex concentration=1 ~ now: Vex casts Flight: success
        drop 4 ~ now: Vex casts Flight: no-activation
        insert 3 set Vex concentration=2 ~ now: Vex casts Flight: success
    """)


def test_an_amended_line_keeps_the_dice_that_fit(gm):
    gm.play("""
        character Vex hp=99
        hurt Vex 2d6 dice=3,4 secret
        amend 2 hurt Vex 2d6+10
        get Vex hp -> 82
        amend 2 hurt Vex 1d6
        get Vex hp -> 96
        amend #2 hurt Vex 1d6 dice=6
        get Vex hp -> 93
    """)
    assert gm.journal.step(gm.journal.last.head).secret


def test_each_swarm_keeps_its_own_dice_when_another_is_dropped(gm):
    gm.play("""
        character Wall hp=50 count=2
        deploy disassembler A
        deploy disassembler B
        engage A Wall-1
        engage B Wall-2
        wait 2r dice=1,6,2,5
        drop 4
        get Wall-1 hp -> 50
        get Wall-2 hp -> 39
    """)


def test_a_loaded_file_is_not_read_again(gm, tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('round = "3s"')
    gm.play(f'note First\nrules load "{file}"\nwait 1r')
    file.unlink()
    gm.play("drop 1\nget clock -> 3")


def test_the_log_filters_steps_and_knows_what_is_abandoned(gm):
    gm.play("""
        character Vex hp=9
        character Rat hp=9
        session One
        hurt Rat 1
        hurt Vex 2
        undo 2
        session Two
        hurt Vex 3
        amend 8 hurt Vex 4
        remove Rat
    """)

    def found(**wanted):
        return list(log.matching(gm.journal, log.Filter(**wanted)))

    assert found(who="rat") == [2, 4, 6, 10]
    assert found(kind="h", session=1) == [4, 5]
    assert found(text="TAKES 3") == [8]
    assert gm.campaign.log.abandoned() == [(4, 5)]
    assert [log.standing(gm.journal, gm.journal.entry(n)) for n in (3, 4, 8, 9)] == [
        "",
        "undone",
        "amended",
        "",
    ]
    assert gm.campaign.log.step_by(1, "session", forward=True) == 3
    assert gm.campaign.log.step_by(9, "session", forward=False) == 7
    assert gm.campaign.log.step_by(7, "session", forward=False) == 3


def test_redo_follows_the_latest_branch_past_corrections_and_restores(gm):
    gm.play("""
        character Vex hp=99
        hurt Vex 1
        undo
        hurt Vex 2
        hurt Vex 4
        mark here
        amend 4 hurt Vex 8
        restore 2
        hurt Vex 16
        hurt Vex 32
        undo 7
        redo 8 !! only enough to redo 7
    """)
    assert [gm("redo") and gm.get("Vex hp") for _ in range(7)] == [99, 97, 93, 87, 98, 82, 50]


def test_old_entries_keep_their_standing_behind_hundreds_of_undos(gm):
    gm.play("""
        character Vex hp=30
        hurt Vex 1
        undo
    """)
    with gm.campaign.all_or_nothing():
        for _ in range(150):
            gm.play("hurt Vex 2\nundo")
    gm.reopen()
    standings = [gm.campaign.log.item(number).standing for number in (302, 2, 1)]
    assert standings == ["undone", "undone", ""]


def test_undoing_a_weapon_says_what_it_was(gm):
    gm.play("""
        character Vex hp=30
        weapon Vex axe damage=1d8
        weapon Vex axe damage=2d8
        undo ~ Vex axe 2d8 → 1d8
    """)
