"""A whole `plysight play 15` against the bare import of trio, both as processes."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from measure import heading, report

ROUNDS = 30
PLAY = [str(Path(sys.executable).with_name("plysight")), "play", "15"]
PEER = [sys.executable, "-c", "import trio"]


def wall_seconds(command: list[str], ending: str) -> float:
    started = time.perf_counter()
    output = subprocess.check_output(command, text=True)
    took = time.perf_counter() - started
    assert output.endswith(ending), output
    return took


def main() -> None:
    heading("Start-up")
    # In turns, so that a busy moment slows both alike.
    rounds = [(wall_seconds(PLAY, "MIN wins\n"), wall_seconds(PEER, "")) for _ in range(ROUNDS)]
    play, peer = map(statistics.median, zip(*rounds, strict=True))
    figures = f"{play * 1000:.0f} ms, {play / peer:.2f}× the {peer * 1000:.0f} ms of import trio"
    report(f"plysight play 15, median of {ROUNDS}", figures, "at most 3×", met=play <= 3 * peer)


if __name__ == "__main__":
    main()
