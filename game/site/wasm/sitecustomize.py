"""Ships in the browser's standard library, where Python runs it first.

Pyodide, numpy and pygame import modules at start-up that they need only for rare jobs, or for none
of the game's. Each gets a stand-in that imports the real module when it is first used.
"""

import sys
from types import ModuleType

DEFERRED = "asyncio copy ctypes inspect linecache pickle platform textwrap tokenize traceback"


class Deferred(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name in ("__file__", "__path__") and self.__name__ not in ("asyncio", "ctypes"):
            raise AttributeError(name)  # the import system asks, and that is not yet use
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(__import__(self.__name__), name)


sys.modules.update({name: Deferred(name) for name in DEFERRED.split()})
