"""Someone else's package: an anywidget with a script, a licence and a dependency of its own."""

import zipfile

NAME = "tally_widget-1.0-py3-none-any.whl"
_INFO = "tally_widget-1.0.dist-info"
_FILES = {
    "tally_widget/__init__.py": """
import importlib.metadata, pathlib
import anywidget, icepool, traitlets

VERSION = importlib.metadata.version("tally-widget")

class Tally(anywidget.AnyWidget):
    _esm = pathlib.Path(__file__).parent / "tally.js"
    count = traitlets.Int(0).tag(sync=True)
    words = traitlets.Unicode("Add a die").tag(sync=True)

    @traitlets.observe("count")
    def _count(self, change):
        self.words = f"mean {(self.count @ icepool.d6).mean()}"
""",
    "tally_widget/tally.js": """
export default { render({ model, el }) {
  const button = el.appendChild(document.createElement("button"));
  const show = () => (button.textContent = model.get("words"));
  button.onclick = () => (model.set("count", model.get("count") + 2), model.save_changes());
  model.on("change:words", show);
  show();
} };
""",
    f"{_INFO}/METADATA": "Metadata-Version: 2.4\nName: tally-widget\nVersion: 1.0\n"
    "Requires-Dist: anywidget\nRequires-Dist: icepool\n",
    f"{_INFO}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    f"{_INFO}/licenses/LICENSE": "Anyone may tally.",
}


def write_wheel(folder):
    record = "".join(f"{name},,\n" for name in [*_FILES, f"{_INFO}/RECORD"])
    with zipfile.ZipFile(folder / NAME, "w") as wheel:
        for name, text in {**_FILES, f"{_INFO}/RECORD": record}.items():
            wheel.writestr(zipfile.ZipInfo(name), text)
    return f"./{NAME}"
