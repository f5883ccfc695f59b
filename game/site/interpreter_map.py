"""Where things lie in the pinned interpreter, which has no symbols to say so.

The linker lays out each C file's function pointers side by side in the table, and its data side by
side in memory, so a library is a few ranges. Each range stops short of its neighbours. To find them
in another release, follow `PyImport_Inittab` to each module's definition and its methods. Or start
with no cuts, which is always right, and only larger.
"""

from typing import NamedTuple

SHA256 = "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"


class Cut(NamedTuple):
    modules: str = ""
    """A pattern for the built-in modules that can no longer be imported."""
    slots: tuple[range, ...] = ()
    """In the table of function pointers."""
    memory: tuple[range, ...] = ()
    answer_zero: tuple[int, ...] = ()
    """Functions that are still called, and that do nothing but return 0."""


CUTS = {
    "ctypes, subprocesses and bz2": Cut(
        "_ctypes|_posixsubprocess|_bz2", (range(2235, 2445),), (range(3583596, 3588304),)
    ),
    "HMAC, SQLite, lzma and zstd": Cut(
        "_hmac|_sqlite3|_lzma|_zstd", (range(2477, 2689),), (range(3589988, 3598352),)
    ),
    "the C libraries behind those": Cut(
        "", (range(6622, 7653),), (range(2714600, 2783424), range(3782672, 3798436))
    ),
    "asyncio": Cut("_asyncio", (range(2782, 2869),), (range(3600184, 3603480),)),
    "the profiler and pickle's C half": Cut(
        "_lsprof|_pickle", (range(2935, 3001),), (range(3606344, 3608988),)
    ),
    "the debugger": Cut("_remote_debugging", (range(3027, 3039),), (range(3609920, 3610508),)),
    "complex and decimal arithmetic": Cut(
        "cmath|_statistics|_decimal", (range(3250, 3478),), (range(3615132, 3619912),)
    ),
    "hashes": Cut(r"_md5|_sha\d|_blake2", (range(3494, 3585),), (range(3620880, 3624808),)),
    "the CJK codecs": Cut(
        "_codecs_.*|_multibytecodec",
        (range(3773, 3910),),
        (range(801000, 1391136), range(3631020, 3689268)),
    ),
    "iconv's CJK tables": Cut(memory=(range(2827936, 2946896),)),
    "the names of characters": Cut(memory=(range(1574000, 2020320),), answer_zero=(7111, 7113)),
    "sockets, terminals and CPython's tests": Cut(
        "fcntl|mmap|select|_socket|termios|xxsubtype|_xxtestfuzz|_test.*",
        (range(3933, 5325),),
        (range(3690392, 3733688),),
    ),
    "C++'s streams, locales and demangler": Cut(
        "", (range(7746, 8450), range(8470, 8676)), (range(3017216, 3132500),), (15704,)
    ),
}
# A slot in a cut's range may be shared with later code, unless only these names export it.
CUT_NAMES = r"sqlite3|ZSTD|ZDICT|HUF_|FSE_|POOL_|lzma_|BZ2_|ffi_|PyInit|.*St3__2"

LITERALS = range(1024, 489912)  # C's string literals, each of which is pointed at by itself
DOCSTRINGS = range(590000, 2264160)
VARIABLES = 3148000  # from here on is all the data that holds pointers
