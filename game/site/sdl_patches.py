"""Changes to SDL for WebAssembly. They alter no pixel, and one that finds no place fails the build.

SDL's fast blitters are written for x86 and Arm, so here it falls back on its plainest loops. These
edits put those in a form that the compiler can turn into WebAssembly's vector instructions, and
make a picture quick to free.
"""

from pathlib import Path

from game.site.patches import Edits, edited

DUMMY_DRIVERS = """VIDEO_DRIVER_DUMMY JOYSTICK_DUMMY FILESYSTEM_DUMMY LOADSO_DUMMY LOCALE_DUMMY
    MISC_DUMMY POWER_DISABLED"""

# A sprite's runs are a few pixels long, and a browser's memcpy costs more to enter than they do.
COPY_RUN = r"""
static inline __attribute__((always_inline)) void copy_run(Uint8 *to, const Uint8 *from, int bytes)
{
    if (bytes >= 16) {
        _Pragma("clang loop unroll(disable)")
        for (int at = 0; at < bytes - 16; at += 16) __builtin_memcpy(to + at, from + at, 16);
        __builtin_memcpy(to + bytes - 16, from + bytes - 16, 16);
    } else if (bytes >= 8) {
        __builtin_memcpy(to, from, 8);
        __builtin_memcpy(to + bytes - 8, from + bytes - 8, 8);
    } else if (bytes >= 4) {
        __builtin_memcpy(to, from, 4);
        __builtin_memcpy(to + bytes - 4, from + bytes - 4, 4);
    } else {
        while (bytes--) to[bytes] = from[bytes];
    }
}
#define PIXEL_COPY(to, from, len, bpp) copy_run((Uint8 *)(to), (const Uint8 *)(from), (len) * (bpp))
"""

# Every frame goes from SDL's order of colours to the canvas's, in place.
SWAP_RED_AND_BLUE = r"""\g<0>
    if (srcbpp == 4 && !srcfmt->Amask && dstfmt->Amask == 0xff000000) {
        Uint32 alpha = (Uint32)info->a << 24;
        for (; height--; src += info->src_pitch, dst += info->dst_pitch)
            _Pragma("clang loop vectorize(assume_safety)")
            for (int x = 0; x < width; x++) {
                Uint32 pixel = ((Uint32 *)src)[x];
                ((Uint32 *)dst)[x] =
                    alpha | (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff);
            }
        return;
    }
"""

# Vision cones are translucent pictures with a palette. SDL's own loop does the last few columns.
BLEND_IN_FOURS = r"""\g<0>
    if (dstbpp == 4 && !dstfmt->Amask) {
        typedef Uint32 Pixels __attribute__((vector_size(16)));
        typedef Uint8 Bytes __attribute__((vector_size(16), aligned(1), may_alias));
        typedef Uint16 Wide __attribute__((vector_size(32)));
        const Uint32 *map = (Uint32 *)info->table;
        const int done = width & ~3;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < done; x += 4) {
                const Uint8 *at = src + y * info->src_pitch + x;
                Bytes *to = (Bytes *)(dst + y * info->dst_pitch + 4 * x);
                Uint32 four;
                __builtin_memcpy(&four, at, 4);
                if (four == ckey * 0x01010101) continue;
                Bytes d = *to, s = (Bytes)(Pixels){map[at[0]], map[at[1]], map[at[2]], map[at[3]]};
                Bytes shown = (Bytes)((Pixels){at[0], at[1], at[2], at[3]} != ckey);
                Bytes down = (Bytes)(s < d), gap = ((s - d) ^ down) - down;
                Wide part = __builtin_convertvector(gap & shown, Wide) * (Uint16)A;
                Bytes step = __builtin_convertvector(part + 1 + (part >> 8) >> 8, Bytes);
                *to = d + ((step ^ down) - down);
            }
        width -= done, src += done, srcskip += done, dst += 4 * done, dstskip += 4 * done;
    }
"""

# The screen lists every picture that was ever blitted to it, and SDL searches those thousands for
# each one that is freed. Here a picture knows its own place in the list.
JOIN_LIST = """
    map->link = (SDL_BlitMap **)&dst->list_blitmap;
    if ((map->next = *map->link)) map->next->link = &map->next;
    *map->link = map;
"""
LEAVE_LIST = "if ((*map->link = map->next)) map->next->link = map->link;"
EMPTY_LIST = "while (surface->list_blitmap) SDL_InvalidateMap(surface->list_blitmap);\n}"

EDITS: dict[str, Edits] = {
    # SDL's own browser drivers call eval(), which the site's Content-Security-Policy forbids.
    "include/SDL_config_emscripten.h": {
        r"#define SDL_(\w+_EMSCRIPTEN|\w+_DISK|LOADSO_\w+|VIDEO_\w*GL_\w+)\s+1": "",
        r"\A": "".join(f"#define SDL_{name} 1\n" for name in DUMMY_DRIVERS.split()),
    },
    "src/video/SDL_blit.h": {
        r"#define USE_DUFFS_LOOP": "",
        r"Uint32 src_palette_version;": r"\g<0> SDL_BlitMap *next, **link;",
    },
    "src/video/SDL_pixels.c": {
        r"SDL_ListAdd\(.*": JOIN_LIST,
        r"SDL_ListRemove\(.*": LEAVE_LIST,
        r"SDL_ListNode \*l = surface->list_blitmap;[\s\S]*?\n}": EMPTY_LIST,
    },
    "src/video/SDL_fillrect.c": {
        r"SDL_memset4\(pixels, color, w\)": "for (int x=0; x<w; x++) ((Uint32 *)pixels)[x] = color"
    },
    "src/video/SDL_RLEaccel.c": {r"#define PIXEL_COPY.*\n.*": COPY_RUN},
    "src/video/SDL_blit_1.c": {
        r"\nBlit1toNAlphaKey\(SDL_BlitInfo \* info\)[\s\S]*?dstbpp = .*": BLEND_IN_FOURS
    },
    "src/video/SDL_blit_N.c": {
        r"__inversed_rgb\(SDL_BlitInfo \* info\)[\s\S]*?int dstbpp = .*": SWAP_RED_AND_BLUE
    },
}


def patch_sdl(source: Path) -> None:
    for name, edits in EDITS.items():
        (source / name).write_bytes(edited(name, (source / name).read_bytes(), edits))
