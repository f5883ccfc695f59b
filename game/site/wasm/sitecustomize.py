"""Ships in the browser's standard library, where Python runs it first.

Pyodide, numpy and pygame import modules at start-up that they need only for rare jobs, or for none
of the game's. Each gets a stand-in that imports the real module when it is first used.
"""

import gc
import sys

import zipped_modules

# Nearly all that start-up makes lives for good. The loader turns this on after the first frame.
gc.disable()
zipped_modules.add(library := __file__.rpartition("/")[0], library)

DEFERRED = "ast asyncio copy ctypes inspect linecache pickle platform textwrap tokenize traceback"


class Deferred(type(sys)):
    def __getattr__(self, name: str) -> object:
        if name in ("__file__", "__path__") and self.__name__ not in ("asyncio", "ctypes"):
            raise AttributeError(name)  # the import system asks, and that is not yet use
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(__import__(self.__name__), name)


sys.modules.update({name: Deferred(name) for name in DEFERRED.split()})
# Pyodide takes this function as it starts, and calls it only for a coroutine.
_inspect = sys.modules["inspect"]
_inspect.iscoroutinefunction = lambda value: _inspect.__getattr__("iscoroutinefunction")(value)
