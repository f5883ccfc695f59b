"""Changes to third-party libraries, most of which spare the browser imports it has no use for.

Every input is pinned, and a patch that no longer finds its place fails the build.
"""

import ast
import re

from game.site.steps import BuildError
from game.site.webassembly import Module

NO_INSTALLER = """
class Folder:
    def __str__(self): return "/app"
SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
"""

LIGHT_TYPING = """
from numpy import dtype, ndarray
type NDArray[Scalar] = ndarray[tuple[int, ...], dtype[Scalar]]
ArrayLike = DTypeLike = object
"""

# A constructor for each number of fields, so that `namedtuple` need not start Python's compiler.
_FIELDS = ["".join(f"_{number}, " for number in range(count)) for count in range(17)]
TUPLE_CONSTRUCTORS = f"""
_CONSTRUCTORS = [{", ".join(f"lambda _cls, {f}: _tuple_new(_cls, ({f}))" for f in _FIELDS)}]
def _constructor(source, namespace, names):
    if len(names) >= len(_CONSTRUCTORS):
        return eval(source, namespace)
    code = _CONSTRUCTORS[len(names)].__code__.replace(co_varnames=("_cls", *names))
    return type(_constructor)(code, namespace)
"""

SEARCH_ONCE = """
def _eval_type(t, *scopes, search=_eval_type, plain={}, **named):
    found = plain.get(id(t)) or search(t, *scopes, **named)
    if found is t:
        plain[id(t)] = t
    return found
"""

Edits = dict[str, str]  # the patterns to replace in a file

EDITS: dict[str, Edits] = {
    # Pyodide: no event loop, since the page steps the game itself, and no package installer.
    "pyodide/__init__.py": {r"from \. import _state[\s\S]*": ""},
    "pyodide/_package_loader.py": {r"\A[\s\S]+": NO_INSTALLER},
    "pyodide/code.py": {r"from inspect import .*": ""},
    "_pyodide/__init__.py": {r"    import sys\n[\s\S]*": "    pass\n"},
    "_pyodide/_base.py": {
        r"from copy import deepcopy\n": "",
        r"deepcopy\(_raise_template_ast\)": "ast.parse(_RAISE).body[0]",
        r"_raise_template_ast = ast.parse\((.*)\).body.*": r"_RAISE = \1",
        r"from textwrap import dedent as _dedent": "_dedent = str",
        r"    source_io = StringIO\(source\)\n": "    return False\n",
    },
    "_pyodide/_core_docs.py": {r"from json import encoder\s+encoder._JSNULL.*": ""},
    "_pyodide/docstring.py": {r"\A[\s\S]+": "def get_cmeth_docstring(func): return ''\n"},
    "_pyodide/jsbind.py": {
        r"from inspect import \([^)]*\)": "",
        r"= Parameter.empty\n": "= object()\n",
        r"func_to_sig_inner\(_default_sig_stencil, None\)": (
            "JsFuncSignature(_default_sig_stencil, False, 0, (), (), py2js_default, (), (), (),"
            " py2js_default, js2py_default_call_result)"
        ),
    },
    # The standard library: nothing before the first frame compiles source or builds a syntax tree.
    "collections/__init__.py": {
        r"eval\(code, namespace\)": "_constructor(code, namespace, field_names)",
        r"\Z": TUPLE_CONSTRUCTORS,
    },
    "annotationlib.py": {
        r"(= _make_\w+)\(ast\.(\w+)\(\)\)": r'\1("\2")',
        r"(?<=, )op(?=,)|(?<=\[)op(?=\])|(?<=UnaryOp\()op": "getattr(ast, op)()",
    },
    # numpy, pygame and msgspec: no documentation, test runner or optional parts.
    "msgspec/__init__.py": {
        r"import inspect, json, msgpack, structs, toml, yaml": "import json, msgpack, structs"
    },
    # It searches the same annotations for names in quotes, again for every subclass.
    "msgspec/_utils.py": {r"\Z": SEARCH_ONCE},
    # msgspec asks for these types as it loads, only to know them if it meets them.
    "decimal.py": {r"\A[\s\S]+": "class Decimal: pass\n"},
    "uuid.py": {r"\A[\s\S]+": "class UUID: pass\nclass SafeUUID: unknown = None\n"},
    "urllib/parse.py": {r"import ipaddress\n": ""},  # for hosts in brackets
    "numpy/lib/_arraysetops_impl.py": {r" and not np.ma.is_masked\(ar\)": ""},
    "numpy/lib/_utils_impl.py": {r"np.ma.isMaskedArray\(n\)": "False"},
    "msgspec/json.py": {r"from ._json_schema import .*": ""},
    "numpy/_core/overrides.py": {r"if (verify:|not verify and not getattr.*)": "if False:"},
    "numpy/_core/__init__.py": {
        r"    _add_newdocs,\n    _add_newdocs_scalars,\n": "",
        r"from numpy._pytesttester import PytestTester[\s\S]*": "",
    },
    "numpy/_core/fromnumeric.py": {r"isinstance\(a, np.matrix\)": "False"},
    "numpy/lib/_index_tricks_impl.py": {r"import numpy.matrixlib.*|makemat = .*": ""},
    "numpy/lib/_shape_base_impl.py": {r"from numpy.matrixlib.*": "class matrix: pass"},
    "numpy/typing/__init__.py": {r"\A[\s\S]+": LIGHT_TYPING},
    "numpy/lib/__init__.py": {r"# Private submodules[\s\S]*": ""},
    "pygame/__init__.py": {
        r"    import pygame.cursors\n.*\n": "    pass\n",
        r"    import pygame.system\n[\s\S]*del power_state\n": "    pass\n",
        r"    import pygame.sprite\n": "    pass\n",
        r"    import pygame._debug\n.*\n": "    pass\n",
        r'if "PYGAME_HIDE_SUPPORT_PROMPT" not in os.environ:': "if False:",
    },
    "segno/__init__.py": {r"from . import writers, utils": "from . import utils"},
    "pygame/pkgdata.py": {
        r"from importlib.resources import files\n": "",
        r"    ref = files[\s\S]*?\"rb\"\)\n": "",
    },
}

LAZY_NUMPY = """
from importlib import import_module
from ._globals import _CopyMode, _NoValue
from .version import __version__
from . import _core, dtypes, exceptions
from ._core import {core}

LAZY = {lazy!r}

def __getattr__(name):
    if name not in LAZY:
        raise AttributeError(f"module 'numpy' has no attribute {{name!r}}")
    module = import_module(LAZY[name] or f"numpy.{{name}}")
    value = globals()[name] = getattr(module, name) if LAZY[name] else module
    return value
"""
NUMPY_SUBMODULES = "char ctypeslib fft lib linalg ma polynomial random rec strings typing"


def patched(files: dict[str, bytes]) -> dict[str, bytes]:
    result = dict(files)
    for name in EDITS.keys() & files.keys():
        result[name] = edited(name, files[name], EDITS[name])
    if numpy := files.get("numpy/__init__.py"):
        result["numpy/__init__.py"] = _lazy_numpy(numpy)
        core = next(name for name in files if re.search(r"/_multiarray_umath\..*\.so$", name))
        module = Module(files[core])
        module.call_own_functions()  # such as the loops of `&` and `|` on masks
        result[core] = module.binary()
    return result


def edited(name: str, source: bytes, edits: Edits) -> bytes:
    text = source.decode()
    for pattern, replacement in edits.items():
        text, count = re.subn(pattern, replacement, text)
        if not count:
            raise BuildError(f"{name} no longer holds {pattern!r}: update its patch in game/site.")
    return text.encode()


def _lazy_numpy(source: bytes) -> bytes:
    """numpy's __init__.py with only its core loaded at once, and the rest when it is used."""
    core, lazy = [], dict.fromkeys(NUMPY_SUBMODULES.split(), "")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level and node.module:
            names = [alias.name for alias in node.names]
            if node.module == "_core":
                core += names
            elif node.module.startswith(("lib.", "matrixlib")):
                lazy |= dict.fromkeys(names, f"numpy.{node.module}")
    lazy |= dict.fromkeys(("bincount", "packbits", "unpackbits"), "numpy._core.multiarray")
    return LAZY_NUMPY.format(core=", ".join(core), lazy=lazy).encode()
