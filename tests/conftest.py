import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support import ARMOURY, GM, WORKSHOP
from tracker import campaign_files

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# A suite that is started in the background ignores Ctrl+C, and so would the programs that it runs.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder."""
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "test.campaign") as made:
        yield made


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.campaign"
    campaign_files.play_example(campaign_files.DEMO, path)
    return path


@pytest.fixture(scope="session")
def busy_file(demo_file):
    """The demo, with something for every command to work on."""
    path = shutil.copy(demo_file, demo_file.with_name("busy.campaign"))
    with GM(path) as made:
        made.play(WORKSHOP)
    return path


@pytest.fixture
def demo(demo_file, tmp_path):
    with GM(shutil.copy(demo_file, tmp_path / "demo.campaign")) as copy:
        yield copy


@pytest.fixture
def closed(demo):
    """The path of a copy of the demo that nothing has open."""
    demo.campaign.close()
    return demo.path


@pytest.fixture
def bank(tmp_path):
    """A closed campaign of two purses, with a long script of payments beside it."""
    with GM.new(tmp_path / "bank.campaign") as gm:
        gm.play("character A\ncharacter B\npool A gold 100000\npool B gold 0")
    (tmp_path / "pay.txt").write_text("transfer A B gold 1\n" * 50_000)
    return tmp_path / "bank.campaign"


@pytest.fixture
def busy(busy_file, tmp_path):
    with GM(shutil.copy(busy_file, tmp_path / "busy.campaign")) as copy:
        yield copy


@pytest.fixture(scope="session")
def armed_file(tmp_path_factory):
    """The busy campaign under a game's core rules, with every system added."""
    script = campaign_files.examples()[campaign_files.DEMO].read_text("utf-8")
    lines = [line for line in script.splitlines() if not line.startswith("#")]
    with GM.new(tmp_path_factory.mktemp("armed") / "armed.campaign", "plain") as made:
        made("systems add nanotech nanomancy swarms gadgets devices")
        made.play("\n".join([*lines, WORKSHOP, ARMOURY]))
    return made.path


@pytest.fixture
def armed(armed_file, tmp_path):
    with GM(shutil.copy(armed_file, tmp_path / "armed.campaign")) as copy:
        yield copy


@pytest.fixture
def plain(tmp_path):
    with GM.new(tmp_path / "plain.campaign", "plain") as made:
        yield made
