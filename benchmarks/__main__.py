"""`make bench` runs every benchmark; `make bench ONLY="odds taps"` runs some."""

import subprocess
import sys
import time

BENCHMARKS = {
    "start-up": "start_up",
    **{name: name for name in ("interact", "waits")},
    "taps": "tap_times",
    **{name: name for name in ("odds", "games", "hunter_page", "building")},
}

names, failed = sys.argv[1:] or list(BENCHMARKS), []
for name in set(names) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark “{name}”; choose from: {', '.join(BENCHMARKS)}.")
for name in names:
    print(f"\n## {name}\n", flush=True)
    start = time.monotonic()
    # Each has a process of its own, so that none warms another's caches.
    script = f"from benchmarks.{BENCHMARKS[name]} import main; main()"
    if subprocess.run([sys.executable, "-c", script]).returncode:
        failed.append(name)
    print(f"That took {time.monotonic() - start:.0f} s.", flush=True)
sys.exit(f"Failed, or short of a target: {', '.join(failed)}." if failed else None)
