"""Ships in the browser's standard library, where Python runs it first.

Pyodide, numpy and pygame import modules at start-up that they need only for rare jobs, or for none
of the game's. Each gets a stand-in that imports the real module when it is first used.
"""

import gc
import sys
from types import ModuleType

import zipped_modules  # type: ignore[import-not-found]

DEFERRED = "ast asyncio copy ctypes inspect linecache pickle platform textwrap tokenize traceback"


class Deferred(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name in ("__file__", "__path__") and self.__name__ not in ("asyncio", "ctypes"):
            raise AttributeError(name)  # the import system asks, and that is not yet use
        if name == "iscoroutinefunction":  # Pyodide takes it as it starts, and seldom calls it
            return lambda value: getattr(self._module(), name)(value)
        return getattr(self._module(), name)

    def _module(self) -> ModuleType:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return __import__(self.__name__)


gc.disable()  # until the first frame: see web/loader/boot.js
zipped_modules.add(library := __file__.rpartition("/")[0], library)
sys.modules.update({name: Deferred(name) for name in DEFERRED.split()})
