"""sfbkit as a stranger gets it: in a clean environment, away from the checkout."""

import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement
from packaging.version import Version
from support.commands import LAB_OPTIONS, running

CHECKOUT = Path(__file__).parents[2]
USE_IT = """
import sfbkit, sfbkit_widgets
from sfbkit import space_hunter as sh
for name in sfbkit_widgets.__all__:
    getattr(sfbkit_widgets, name)
assert "Roll drones" in sfbkit_widgets.DroneRoller().html
print(sh.damage_to_kill(bpv=145), sfbkit.__file__)
"""


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*arguments, cwd):
    return run(sys.executable, "-m", "uv", *arguments, cwd=cwd)


@pytest.fixture
def repository(tmp_path):
    """The files in the checkout now, committed or not, as a repository of their own."""
    copy = tmp_path / "repository"
    listed = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT
    )
    for name in listed.split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *step, cwd=copy)
    return copy


def installed_files(environment):
    (folder,) = environment.glob("lib/*/site-packages")
    files = (p for p in folder.glob("sfbkit*/**/*") if p.is_file() and "__pycache__" not in p.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in files}


def install(requirement, environment, repository):
    uv("venv", "--python", sys.executable, environment, cwd=repository)
    python = environment / "bin" / "python"
    uv("pip", "install", "--python", python, "-c", "requirements.lock", requirement, cwd=repository)
    return installed_files(environment)


def test_a_wheel_and_git_install_the_same_which_works_and_is_never_written_to(repository, tmp_path):
    home, environment = tmp_path / "home folder", tmp_path / "clean environment"
    home.mkdir()
    from_git = install(f"sfbkit @ git+{repository.as_uri()}", tmp_path / "other", repository)
    uv("build", "--python", sys.executable, cwd=repository)
    (wheel,) = repository.glob("dist/*.whl")
    before = install(wheel, environment, repository)
    shutil.rmtree(repository)
    differing = {name for name in before | from_git if before.get(name) != from_git.get(name)}
    assert {Path(name).name for name in differing} <= {
        "RECORD",
        "direct_url.json",
        "uv_cache.json",
        "uv_build.json",
    }

    python, sfbkit = environment / "bin" / "python", environment / "bin" / "sfbkit"
    assert run(python, "-c", USE_IT, cwd=home).startswith(f"464 {environment}")
    run(sfbkit, "build", cwd=home)
    with running([sfbkit, "serve", "--port", "0", "--no-open"], home) as url:
        assert b"Roll drones" in urlopen(f"{url}hunter-or-hunted.html").read()
    with running([sfbkit, "lab", *LAB_OPTIONS], home) as url:
        assert b"space-hunter.ipynb" in urlopen(f"{url}api/contents?token=test").read()
    assert (home / "sfbkit-book" / "index.ipynb").is_file()
    assert installed_files(environment) == before


@pytest.mark.parametrize("name", ["anywidget", "ipywidgets", "jupyter-cache", "myst-nb", "sphinx"])
def test_a_package_whose_insides_we_use_is_held_to_the_release_that_is_tested(name):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = {r.name: r.specifier for r in map(Requirement, project["dependencies"])}[name]
    tested = Version(version(name))
    near = [
        f"{tested.major}.{minor}" for minor in (tested.minor - 1, tested.minor + 1) if minor >= 0
    ]
    assert list(allowed.filter([str(tested), *near])) == [str(tested)]
