"""Make .venv with the locked packages, and sum up any failure in one line."""

import subprocess
import sys
from pathlib import Path

LOG = Path(".venv", "set-up.log")


def run(failure: str, *command: str) -> None:
    with LOG.open("w") as log:
        if subprocess.run(command, stdout=log, stderr=log).returncode:
            sys.exit(f"{failure}; the details are in {LOG}.")


if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked
    sys.exit("sfbkit needs Python 3.11 or later; name one, as in: make serve PYTHON=python3.12")
print("* Installing the Python packages into .venv (a minute or two, the first time)", flush=True)
LOG.parent.mkdir(exist_ok=True)
run("Python could not make a virtual environment", sys.executable, "-m", "venv", ".venv")
failure = "Could not download the Python packages. Check the network"
# uv, which the build needs anyway, installs the rest in a fifth of pip's time.
(uv,) = [line for line in Path("requirements.lock").read_text().split() if line.startswith("uv==")]
run(failure, ".venv/bin/python", "-m", "pip", "install", "--retries", "2", uv)
install = (".venv/bin/uv", "pip", "install", "--python", ".venv/bin/python", "--compile-bytecode")
run(failure, *install, "-r", "requirements.lock")
run(failure, *install, "--no-deps", "-e", ".")
