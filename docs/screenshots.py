"""Takes the README's screenshots from the demo."""

import asyncio
import re
from pathlib import Path

from tracker import campaign_files
from tracker.tui.app import Console

SHOTS = {
    "console": ((124, 34), ["c", "space", "tab", *"ex", "tab", "tab", "tab"]),
    "small": ((80, 24), []),
    "replay": ((124, 34), ["f3", "left", "left"]),
    "audit": ((124, 22), ["f4", "enter"]),
}


async def take(name: str, size: tuple[int, int], keys: list[str]) -> None:
    with campaign_files.scratch_example() as path:
        app = Console(path, scratch=True)
        async with app.run_test(size=size) as pilot:
            await pilot.press(*keys)
            await app.workers.wait_for_complete()
            await pilot.pause(0.2)
            picture = app.export_screenshot()
    # The export links to a web font; a local monospace one does as well.
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.S)
    picture = picture.replace("Fira Code", "Menlo, Consolas, DejaVu Sans Mono")
    folder = Path(__file__).with_name("images")
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    for shot, (its_size, its_keys) in SHOTS.items():
        asyncio.run(take(shot, its_size, its_keys))
