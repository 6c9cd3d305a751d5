import pytest

from tests.serving import Phone
from tracker.server.qr import qr_lines


async def shared(seat, who=1):
    await seat.enter("share")
    await seat.press(*["down"] * who)
    return Phone(seat.screen.url)


async def test_share_shows_a_whole_code_and_serves_until_the_console_is_left(console, party):
    async with console(party.path) as seat:
        assert seat.play.runner.shared.server is None
        vex = await shared(seat)
        assert "Vex's page" in seat.painted and vex.url in seat.painted
        assert all(line in seat.painted for line in qr_lines(vex.url))
        await seat.press("escape")
        assert vex.state["own"]["character"]["thing"]["name"] == "Vex"
        assert (await shared(seat)).url == vex.url
    with pytest.raises(ConnectionError):
        vex.request()


async def test_revoke_and_stop(console, party):
    async with console(party.path) as seat:
        vex = await shared(seat)
        await seat.press("escape")
        await seat.enter("share revoke Vex")
        assert vex.request().status == 404
        await seat.enter("share stop")
        with pytest.raises(ConnectionError):
            vex.request()


async def test_a_request_is_in_needs_you_and_one_key_answers_it(console, party):
    async with console(party.path) as seat:
        for key in "ab":
            party.campaign.players.lines(party.table.named("Vex").id).send("a 3 dice=15,2,3", key)
        await seat.pilot.pause(0.4)
        assert "1. Vex asks: attack Hoop-3" in " ".join(seat.play.board.notices.text.split())
        await seat.type("half a li")
        await seat.press("f6")
        assert (seat.get("Hoop-3 hp"), seat.play.prompt.value) == (7, "half a li")
        await seat.press("f7", "f6")
        assert (seat.get("Hoop-3 hp"), seat.play.board.notices.text) == (7, "")


async def test_a_steps_through_the_addresses_and_the_choice_is_kept(console, party):
    async with console(party.path) as seat:
        first = await shared(seat)
        other = first.url.rpartition("/")[0].replace("127.0.0.1", "localhost")
        seat.play.runner.shared.server.bases.append(other)
        await seat.press("a")
        assert seat.screen.url.startswith(other) and seat.screen.url in seat.painted
        assert party.campaign.players.file.setting("host") == "localhost"
        await seat.press("a")
        assert seat.screen.url == first.url
