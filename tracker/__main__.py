import gc


def main() -> None:
    # Imports and replays make many objects and few cycles, so frequent collection is wasted time.
    gc.set_threshold(100_000)
    try:
        from tracker.cli import main as run_shell
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    run_shell()


if __name__ == "__main__":
    main()
