"""Runs in Pyodide at build time, after startup.py: writes compiled.zip among the packages."""

import marshal
import os
import site
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

import course_utils as cu

UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a header that says: do not look at the source

# Much is imported only when it is used, so do once what the lectures do.
shell = sys.modules["pyodide_kernel"].ipython_shell
shell.send_comm, shell.kernel._parent_header = lambda *_: None, None  # there is no page
sys.stderr = sys.__stderr__
for name in ("landscape", "learning_rate", "polynomial"):
    getattr(cu.explore, name)(cu.load("houses"))._repr_mimebundle_()
cu.plots.windows(cu.load("houses"), {"all": [[0, 1], [0, 1]]})._repr_mimebundle_()
shell.run_cell("import course_utils as cu; cu.check('cost', lambda theta, x, y: x @ theta); 1 / 0")

packages, library = Path(site.getsitepackages()[0]), Path(os.__file__).parent
with ZipFile(packages / "compiled.zip", "w") as compiled:
    for path, module in {getattr(m, "__file__", None): m for m in [*sys.modules.values()]}.items():
        if path and path.endswith(".py") and hasattr(module.__loader__, "get_data"):
            code = compile(module.__loader__.get_data(path), path, "exec", dont_inherit=True)
            name = Path(path).relative_to(packages if packages in Path(path).parents else library)
            compiled.writestr(str(name), MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))
        elif path and path.endswith(".so"):
            compiled.writestr(str(Path(path).relative_to(packages)), b"")
    for fonts in Path(os.environ["MPLCONFIGDIR"]).glob("*.json"):
        compiled.write(fonts, fonts.relative_to(packages))
    compiled.writestr("tag", sys.implementation.cache_tag)
