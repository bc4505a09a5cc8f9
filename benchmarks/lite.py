"""Build the peer: JupyterLite, tuned as a careful publisher would, and given the site's own work.

Every wheel is in Pyodide's lock file and loads as the kernel starts, so no cell installs anything.
"""

import ast
import hashlib
import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from sfbkit_publish.book import SHIPPED_BOOK
from sfbkit_publish.bundle import npm_packages
from sfbkit_publish.files import cached, fingerprint

TOOLS = ("jupyterlite-core==0.8.8", "jupyterlite-pyodide-kernel==0.8.8", "jupyter-server")
WIDGETS = ("anywidget", "comm", "ipywidgets", "jupyterlab_widgets", "psygnal")
FROM_PYODIDES_LOCK = ("micropip", "ipython", "jedi", "typing-extensions")
KERNEL_WHEELS = (
    "tools/share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension/static/pypi"
)
NEVER_LOADED = ("jupyterlab-widgets",)  # it holds only scripts, which JupyterLite serves itself
FOR_PANELS = ("anywidget", "psygnal", "sfbkit")
KERNEL = {"kernelspec": {"name": "python", "display_name": "Python", "language": "python"}}


def build(folder: Path, pages: list[Path]) -> Path:
    """JupyterLite's site, made under `folder`, with a notebook of what each built page runs."""
    kit = cached(f"lite-{fingerprint(Path(__file__), str(npm_packages()))}", _download)
    pyodide = shutil.copytree(kit / "pyodide", folder / "static/pyodide")
    chapters = {page.stem: _run_at_start(page) for page in pages}
    unused = NEVER_LOADED if "sfbkit" in str(chapters) else (*NEVER_LOADED, *FOR_PANELS)
    if "sfbkit" not in unused:
        _run("uv", "build", "--wheel", "-o", pyodide, SHIPPED_BOOK.folder.parent)
    (folder / "content").mkdir()
    for name, sources in chapters.items():
        notebook = new_notebook(cells=list(map(new_code_cell, sources)), metadata=KERNEL)
        nbformat.write(notebook, folder / "content" / f"{name}.ipynb")
    packages = [name for name in _lock_every_wheel(pyodide) if name not in unused]
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    plugins = {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}
    settings = {"exposeAppInBrowser": True, "litePluginSettings": plugins}
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (folder / "jupyter-lite.json").write_text(json.dumps(config))
    script = "from jupyterlite_core.app import main; main()"
    options = ["--contents", "content", "--no-sourcemaps"]
    command = [kit / "tools/bin/python", "-c", script, "build", *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "_output"


def _run_at_start(page: Path) -> list[str]:
    """The code that the page runs to make its widgets. It has no need to draw its figures again."""
    data = re.findall(r'id="live-page">(.*?)</script>', page.read_text(encoding="utf-8"))[0]
    sources = []
    for cell in json.loads(data)["cells"]:
        source = cell.get("liveSource", cell["source"])
        if cell["onlyDraws"] and (statements := ast.parse(source).body):
            source = "\n".join(map(ast.unparse, statements[:-1]))
        if cell["atStart"] and source:
            sources.append(source)
    return sources


def _lock_every_wheel(pyodide: Path) -> list[str]:
    packages = {
        (name := wheel.name.split("-")[0].lower().replace("_", "-")): {
            "name": name,
            "version": wheel.name.split("-")[1],
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": [],
        }
        for wheel in sorted(pyodide.glob("*.whl"))  # so of two versions, the later
    }
    lock = pyodide / "pyodide-lock.json"
    lock.write_text(json.dumps({**json.loads(lock.read_bytes()), "packages": packages}))
    return list(packages)


def _download(kit: Path) -> None:
    widgets = [f"{name}=={importlib.metadata.version(name)}" for name in WIDGETS]
    _run("uv", "venv", "--relocatable", "--python", sys.executable, kit / "tools")
    _run("uv", "pip", "install", "--python", kit / "tools/bin/python", *TOOLS, *widgets, "pip")
    pyodide = shutil.copytree(npm_packages() / "node_modules/pyodide", kit / "pyodide")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
    wanted, needed = list(FROM_PYODIDES_LOCK), set()
    while wanted:
        package = lock[wanted.pop().replace("_", "-")]
        needed.add(f"{package['name']}=={package['version']}")
        wanted += package["depends"]
    pure = ["--only-binary", ":all:", "--platform", "any", "--python-version", "3.14", "--no-deps"]
    pip = [kit / "tools/bin/python", "-m", "pip", "download", "-q", "-d", pyodide]
    subprocess.run([*pip, *pure, *needed, *widgets], check=True, capture_output=True)
    for wheel in (kit / KERNEL_WHEELS).glob("*.whl"):
        shutil.copy(wheel, pyodide)


def _run(*command: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
