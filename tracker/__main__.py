import atexit
import gc


def collect_seldom() -> None:
    """Imports and replays make many objects and few cycles, so frequent collection is wasted."""
    gc.set_threshold(100_000)


def freeze_imports() -> None:
    """What has been imported lives as long as the program, so no collection need look at it."""
    gc.freeze()
    # Frozen objects would be finalized only after the modules that they need.
    atexit.register(gc.unfreeze)


def main() -> None:
    collect_seldom()
    try:
        from tracker.cli import main as run_shell
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    freeze_imports()
    run_shell()


if __name__ == "__main__":
    main()
