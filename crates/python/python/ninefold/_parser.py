"""The child process that parses a Parquet file, a workbook or the like."""

import sys
from pathlib import Path

from . import _native

# It loads the native module by its path, which is far quicker than importing the package.
CODE = """
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
loader = ExtensionFileLoader("_native", sys.argv[1])
module = loader.create_module(ModuleSpec("_native", loader, origin=sys.argv[1]))
loader.exec_module(module)
module.run_parser()
"""


def command() -> list[str]:
    """Empty in a frozen or embedded Python, whose executable is another program."""
    is_python = Path(sys.executable or "").name.startswith("python")
    if not is_python or getattr(sys, "frozen", False):
        return []
    return [sys.executable, "-S", "-P", "-c", CODE, _native.__file__]
