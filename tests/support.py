"""What tests of any area share: running the real command, and reference values."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
PLYSIGHT = [sys.executable, "-m", "plysight"]


def run(*args, stdin="", **options):
    """Run plysight as a user would. Whatever happens, no traceback may reach them."""
    done = subprocess.run(
        [*PLYSIGHT, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert "a fault in plysight" not in done.stderr, done.stderr
    return done


def reference(name):
    return json.loads((ROOT / "tests" / "data" / name).read_text(encoding="utf-8"))
