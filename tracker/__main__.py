import gc


def main() -> None:
    # Imports and replays make many objects and few cycles, so frequent collection is wasted time.
    gc.set_threshold(100_000)
    from tracker.cli import main as run_shell

    run_shell()


if __name__ == "__main__":
    main()
