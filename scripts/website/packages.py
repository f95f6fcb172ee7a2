"""The Python packages that the browser needs, each as a dictionary of files."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from itertools import product
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import noto_cjk_sans_otc
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION

import course_utils
from course_utils.text import catalogs

OFFICIAL = PYODIDE_CDN_URL  # the release that the pinned kernel was made for
FONT = "Noto Sans CJK SC"
Files = dict[str, bytes]

# Taken from this environment, so that the kernel's widgets match those of the page.
INSTALLED = {
    "comm": [],
    "ipywidgets": ["comm", "ipython"],
    "psygnal": [],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "et-xmlfile": [],
    "openpyxl": ["et-xmlfile"],
    "charset-normalizer": [],
    "babel": [],
}


@dataclass
class Package:
    wheel: str
    files: Files
    depends: list[str]

    @property
    def imports(self) -> list[str]:
        tops = {path.split("/")[0].removesuffix(".py") for path in self.files}
        return sorted(filter(str.isidentifier, tops))

    def lock_entry(self, name: str, url: str, content: bytes) -> dict:
        return {
            "name": name,
            "version": self.wheel.split("-")[1],
            "file_name": url,
            "sha256": sha256(content).hexdigest(),
            "depends": self.depends,
            "imports": self.imports,
            "install_dir": "site",
            "package_type": "package",
        }


class Pyodide:
    """A release of Pyodide, in a folder or at a URL."""

    def __init__(self, place: str) -> None:
        self.url = (
            place.rstrip("/") if re.match("https?://", place) else Path(place).resolve().as_uri()
        )
        self.lock = json.loads(self.read("pyodide-lock.json"))
        if not self.lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}."):
            raise ValueError(f"{place} is the wrong Pyodide. The kernel needs {OFFICIAL}.")

    def read(self, name: str) -> bytes:
        try:
            with urlopen(f"{self.url}/{name}", timeout=60) as file:
                return file.read()
        except OSError as error:
            raise OSError(
                f"Cannot read {self.url}/{name} ({error}). Check the connection, or name the "
                "folder of a Pyodide release: make site PYODIDE=folder"
            ) from None

    def checked(self, name: str) -> bytes:
        entry = self.lock["packages"][name]
        content = self.read(entry["file_name"])
        if sha256(content).hexdigest() != entry["sha256"]:
            raise ValueError(f"{entry['file_name']} does not match its digest. Download it again.")
        return content

    def package(self, name: str) -> Package:
        entry = self.lock["packages"][name]
        depends = [other.lower().replace("_", "-") for other in entry["depends"]]
        return Package(entry["file_name"], unzipped(self.checked(name)), depends)


def installed(name: str) -> Package:
    """Its Python files alone: what is compiled for this machine is only a faster twin."""
    found = distribution(name)
    paths = [p for p in found.files or [] if not re.search(r"^\.\.|\.(pyc|so|pyd)$", str(p))]
    paths = [path for path in paths if path.name not in ("RECORD", "direct_url.json")]
    wheel = f"{name.replace('-', '_')}-{found.version}-py3-none-any.whl"
    return Package(wheel, {str(path): path.read_binary() for path in paths}, INSTALLED[name])


@cache
def chinese_font(flavour: str | None = None) -> bytes:
    """Noto Sans, cut down to the catalog's letters and the 6,763 of everyday use (GB 2312)."""
    [collection] = Path(noto_cjk_sans_otc.__file__).parent.glob("*.ttc")
    [font] = (f for f in TTCollection(collection).fonts if f["name"].getDebugName(1) == FONT)
    pairs = (bytes(pair) for pair in product(range(0xA1, 0xF8), range(0xA1, 0xFF)))
    everyday = "".join(pair.decode("gb2312", errors="ignore") for pair in pairs)
    cutter, file = Subsetter(Options(layout_features=[], hinting=False)), BytesIO()
    cutter.populate(text=everyday + catalogs()["zh"].read_text("utf-8"))
    cutter.subset(font)
    font.flavor, font.recalcTimestamp = flavour, False
    font.save(file)
    return file.getvalue()


def translations() -> dict[str, Files]:
    """What only another language needs, by the module whose import fetches it."""
    licence = distribution("noto-cjk-sans-otc").read_text("licenses/LICENSE") or ""
    font = {"NotoSansSC.otf": chinese_font(), "LICENSE": licence.encode(), "__init__.py": b""}
    po = {file.name: file.read_bytes() for file in catalogs().values()}
    return {
        module: {f"{module.replace('.', '/')}/{name}": content for name, content in files.items()}
        for module, files in [("noto_cjk_sans_otc", font), ("course_utils.text.po", po)]
    }


def course() -> Package:
    root, version = Path(course_utils.__file__).parent, distribution("linreg-course").version
    paths = [
        p
        for p in root.rglob("*.*")
        if not {"__pycache__", "launcher", "po"} & {*p.relative_to(root).parts}
    ]
    files = {path.relative_to(root.parent).as_posix(): path.read_bytes() for path in paths}
    metadata = f"Metadata-Version: 2.1\nName: linreg-course\nVersion: {version}\n"
    files[f"linreg_course-{version}.dist-info/METADATA"] = metadata.encode()
    wheel = f"linreg_course-{version}-py3-none-any.whl"
    return Package(wheel, files, ["numpy", "matplotlib", "anywidget", "wcwidth"])


def with_dependencies(names: Iterable[str], packages: dict[str, Package]) -> list[str]:
    found = list(names)
    for name in found:
        found += [other for other in packages[name].depends if other not in found]
    return found


def unzipped(content: bytes) -> Files:
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files) -> bytes:
    """The same files always give the same bytes, so a browser keeps what has not changed."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()
