"""Python for the browser: only what is needed, with what a lecture imports compiled beforehand."""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from .packages import (
    INSTALLED,
    Files,
    Package,
    Pyodide,
    course,
    installed,
    translations,
    unzipped,
    with_dependencies,
    zipped,
)

STATIC = Path(__file__).with_name("static")
EXTENSIONS = Path(sys.prefix, "share/jupyter/labextensions")
KERNEL_WHEELS = EXTENSIONS / "@jupyterlite/pyodide-kernel-extension/static/pypi"
KERNEL = {
    "pyodide-kernel": ["comm", "ipython", "ipykernel"],
    "ipykernel": [],
    "piplite": ["micropip"],
}
INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]

AT_START = ["pyodide-kernel", "piplite", "linreg-course"]
ON_DEMAND = ["pandas", "openpyxl", "charset-normalizer", "fonttools", "babel"]
IF_THERE = ["scikit-learn"]  # for its appendix
NOT_NEEDED = {"ipython": ["jedi"], "matplotlib": ["fonttools", "pytz"]}  # whatever the lock says
LOADER = {"_pyodide", "encodings", "importlib", "tarfile.py"}  # these are needed before startup.py
MODULE = re.compile(r"(?<!__init__)\.(py|so)$")
UNUSED = re.compile(
    r"/tests/|\.(pyi|pxd|pxi|pyx|h|c|a|f90|map)$|(lab|nb)extension/"
    r"|/mpl-data/(sample_data|images|fonts/afm)/|/DejaVu(Serif|SansMono-|Sans-BoldOblique)|/STIX\w*Bol"
    r"|/locale-data/(?!root|en\.|en_US|zh)"
)


def gather(pyodide: Pyodide, names: list[str]) -> dict[str, Package]:
    """These packages and all that they depend on."""
    packages = {name: installed(name) for name in INSTALLED} | {"linreg-course": course()}
    for name, depends in KERNEL.items():
        wheel = next(KERNEL_WHEELS.glob(f"{name.replace('-', '_')}-*.whl"))
        packages[name] = Package(wheel.name, unzipped(wheel.read_bytes()), depends)
    needed = list(names)
    for name in needed:
        packages[name] = packages.get(name) or pyodide.package(name)
        needed += [other for other in packages[name].depends if other not in needed]
    return packages


class Plan:
    """Writes the files, and notes for boot.mjs which to fetch at the start and which later."""

    def __init__(self, site: Path, compiled: Files) -> None:
        self.site, self.compiled = site, compiled
        self.sizes: dict[str, int] = {}
        self.on_demand: dict[str, list[str]] = {}  # from a module to the archives that it needs

    def publish(self, files: Files) -> str:
        """The folder is named after its content, so that no cache can serve an older edition."""
        name = sha256(b"".join(files.values())).hexdigest()[:12]
        save(self.site / "python" / name, files)
        return name

    def url(self, name: str, content: bytes) -> str:
        return f"../{self.publish({name: content})}/{name}"

    def slimmed(self, name: str, files: Files, unused: list[str]) -> bytes:
        """An archive for the start. Its `unused` modules get their own, if that is worth it."""
        later = {path: files[path] for path in unused}
        if sum(map(len, later.values())) > 400_000:
            modules = [path.partition(".")[0].removesuffix("/__init__") for path in later]
            url = self.url(f"rest-of-{name}.zip", zipped(later))
            self.on_demand |= {module.replace("/", "."): [url] for module in modules}
            files = {path: content for path, content in files.items() if path not in later}
        content = zipped(_with_bytecode(files, self.compiled))
        self.sizes[name] = len(content)
        return content


def write(site: Path, place: str) -> str:
    """Returns the path of the module that starts Python."""
    if not shutil.which("node"):
        raise OSError("Node.js compiles Python for the browser. Install version 20 or later.")
    pyodide = Pyodide(place)
    packages = gather(pyodide, AT_START + ON_DEMAND)
    for name, package in packages.items():
        package.files = {k: v for k, v in package.files.items() if not UNUSED.search(k)}
        package.depends = [d for d in package.depends if d not in NOT_NEEDED.get(name, ())]
    at_start = with_dependencies(AT_START, packages)
    interpreter = {name: pyodide.read(name) for name in INTERPRETER}
    lock = {"info": pyodide.lock["info"], "packages": {}}
    compiled = _compile(interpreter, lock, [packages[name] for name in at_start])
    packages["matplotlib"].files |= {k: v for k, v in compiled.items() if k.endswith(".json")}

    plan, library = Plan(site, compiled), unzipped(interpreter["python_stdlib.zip"])
    in_use = {path.partition("/")[0] for path in compiled} | LOADER
    unused = [path for path in library if path.partition("/")[0] not in in_use]
    interpreter["python_stdlib.zip"] = plan.slimmed("python_stdlib.zip", library, unused)
    plan.sizes["pyodide.asm.wasm"] = len(zipped({"wasm": interpreter["pyodide.asm.wasm"]}))
    for name in with_dependencies(AT_START + ON_DEMAND, packages):
        package = packages[name]
        unused = [path for path in package.files if MODULE.search(path) and path not in compiled]
        slim = name in at_start
        content = (
            plan.slimmed(package.wheel, package.files, unused) if slim else zipped(package.files)
        )
        lock["packages"][name] = package.lock_entry(name, plan.url(package.wheel, content), content)
    for name in lock["packages"].keys() - at_start:
        needed = [other for other in with_dependencies([name], packages) if other not in at_start]
        urls = [lock["packages"][other]["file_name"] for other in needed]
        plan.on_demand |= dict.fromkeys(packages[name].imports, urls)

    for module, files in translations().items():
        plan.on_demand[module] = [plan.url(f"{module}.zip", zipped(files))]
    add_whole(pyodide, [name for name in IF_THERE if name in pyodide.lock["packages"]], lock, plan)

    settings = {
        "interpreter": f"../{plan.publish(interpreter)}/",
        "lock": lock,
        "atStart": at_start,
        "sizes": plan.sizes,
        "onDemand": plan.on_demand,
        "startup": (STATIC / "startup.py").read_text("utf-8"),
    }
    boot = {
        "boot.mjs": (STATIC / "boot.mjs").read_bytes(),
        "plan.mjs": f"export default {json.dumps(settings, sort_keys=True)}".encode(),
    }
    return f"python/{plan.publish(boot)}/boot.mjs"


def add_whole(pyodide: Pyodide, names: list[str], lock: dict, plan: Plan) -> None:
    """Packages as Pyodide ships them. The kernel loads them when a cell imports them."""
    for name in names:
        if name not in lock["packages"]:
            entry = pyodide.lock["packages"][name]
            url = plan.url(entry["file_name"], pyodide.checked(name))
            lock["packages"][name] = entry | {"file_name": url}
            add_whole(pyodide, entry["depends"], lock, plan)


def _compile(interpreter: Files, lock: dict, packages: list[Package]) -> Files:
    """Start this very Python under Node.js, and keep the bytecode of all that it imports."""
    with TemporaryDirectory() as scratch:
        files = interpreter | {"pyodide-lock.json": json.dumps(lock).encode()}
        files |= {f"packages/{k}": v for package in packages for k, v in package.files.items()}
        save(Path(scratch), files)
        subprocess.run(["node", STATIC / "compile.mjs", scratch], check=True)
        return unzipped(Path(scratch, "packages/compiled.zip").read_bytes())


def _with_bytecode(files: Files, compiled: Files) -> Files:
    """Bytecode takes the place of its source, except in the course, which learners read."""
    result = dict(files)
    for name in files.keys() & compiled.keys():
        if name.startswith("course_utils/"):
            folder, _, module = name.removesuffix(".py").rpartition("/")
            result[f"{folder}/__pycache__/{module}.{compiled['tag'].decode()}.pyc"] = compiled[name]
        elif name.endswith(".py"):
            del result[name]
            result[f"{name}c"] = compiled[name]
    return result


def save(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
