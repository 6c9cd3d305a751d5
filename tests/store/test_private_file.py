"""The private file that holds the players' links and requests."""

import pytest

from tracker.errors import Refused
from tracker.store.sharing import SharingFile


def test_reading_makes_no_file(gm):
    file = SharingFile(gm.journal)
    with file.reading():
        assert file.setting("port") == ""
    assert not file.path.exists()


def test_a_run_of_reads_sees_other_writers_and_does_not_block_them(gm):
    file, other = SharingFile(gm.journal), SharingFile(gm.journal)
    file.keep_setting("port", "1")
    with file.reading():
        assert file.setting("port") == "1"
        other.keep_setting("port", "2")
        assert file.setting("port") == "2"
        file.keep_setting("port", "3")
        assert other.setting("port") == "3"


def test_a_write_that_fails_among_reads_is_taken_back(gm):
    file = SharingFile(gm.journal)
    file.keep_setting("port", "1")
    with file.reading():
        with pytest.raises(Refused), file.writing():
            file.keep_setting("port", "2")
            raise Refused("No.")
        assert file.setting("port") == "1"
