"""Make sure that the browser tests have a Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.hosting import chromium_path


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def from_debian() -> bool:
    # Ubuntu has no package of this name that works without snap, and fails here.
    return (
        shutil.which("apt-get") is not None
        and os.geteuid() == 0
        and succeeds("apt-get", "update")
        and succeeds("apt-cache", "show", "chromium-common")
        and succeeds("apt-get", "install", "-y", "chromium", "fonts-noto-core")
    )


if not chromium_path():
    print("* Installing Chromium for the browser tests", flush=True)
    if not (from_debian() or succeeds(sys.executable, "-m", "playwright", "install", "chromium")):
        sys.exit("Could not download Chromium; install it, or give its path in CHROMIUM.")
