"""A column of whole numbers, in whichever of a few simple codings is shortest.

Like values lie together in a column, so they are close to each other (offsets), in step
(differences) or few (a palette). What is left is packed at a fixed width, as Golomb codes, or by
deflate, which catches repeating patterns. The reader must know how long the column is.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from game.formats.errors import StageError
from game.formats.link.bits import MALFORMED, WIDEST, BitReader, deflated, fixed, golomb

LOOSE, OFFSETS, DIFFERENCES, PALETTE = "00", "01", "10", "11"
FIXED, GOLOMB, DEFLATE = "0", "10", "11"
LOOSE_ORDER = 3
WORTH_DEFLATING = 16  # values
LARGEST_PALETTE = 64


def write_column(values: Sequence[int]) -> str:
    if len(values) < 2:
        return _loose(values)
    lowest = min(values)
    differences = [zigzag(after - before) for before, after in pairwise(values)]
    codings = [
        OFFSETS + _loose([lowest]) + _pack([value - lowest for value in values]),
        DIFFERENCES + _loose(values[:1]) + _pack(differences),
    ]
    if len(values) < WORTH_DEFLATING:
        codings.append(LOOSE + _loose(values))
    if len(counts := Counter(values)) <= LARGEST_PALETTE:
        ranks = {value: rank for rank, (value, _) in enumerate(counts.most_common())}
        palette = golomb(len(ranks), 2) + _loose(list(ranks))
        codings.append(PALETTE + palette + _pack([ranks[value] for value in values]))
    return min(codings, key=len)


def read_column(bits: BitReader, count: int) -> list[int]:
    coding = LOOSE if count < 2 else bits.take(2)
    if coding == LOOSE:
        return _read_loose(bits, count)
    if coding == PALETTE:
        palette = _read_loose(bits, bits.golomb(2, most=LARGEST_PALETTE))
        ranks = _unpack(bits, count)
        if max(ranks) >= len(palette):
            raise StageError(MALFORMED)
        return [palette[rank] for rank in ranks]
    (base,) = _read_loose(bits, 1)
    if coding == OFFSETS:
        return [base + offset for offset in _unpack(bits, count)]
    return list(accumulate(map(unzigzag, _unpack(bits, count - 1)), initial=base))


def zigzag(number: int) -> int:
    """0, -1, 1, -2... as 0, 1, 2, 3..."""
    return 2 * number if number >= 0 else -2 * number - 1


def unzigzag(number: int) -> int:
    return (number >> 1) ^ -(number & 1)


def _loose(values: Sequence[int]) -> str:
    return "".join(golomb(zigzag(value), LOOSE_ORDER) for value in values)


def _read_loose(bits: BitReader, count: int) -> list[int]:
    return [unzigzag(number) for number in bits.golombs(count, LOOSE_ORDER)]


def _pack(numbers: list[int]) -> str:
    counts = Counter(numbers)
    width = max(counts).bit_length()

    def packed(header: str, codes: dict[int, str]) -> str:
        return header + "".join(map(codes.__getitem__, numbers))

    def golomb_bits(order: int) -> int:
        floor = 1 << order
        return sum((2 * (n + floor).bit_length() - order) * times for n, times in counts.items())

    packings = [packed(FIXED + golomb(width, 1), {n: fixed(n, width) for n in counts})]
    if width > 1:
        order = min(range(width), key=golomb_bits)
        packings.append(packed(GOLOMB + golomb(order, 1), {n: golomb(n, order) for n in counts}))
    if width and len(numbers) >= WORTH_DEFLATING:
        planes = [bytes([n >> shift & 0xFF for n in numbers]) for shift in range(0, width, 8)]
        packings.append(DEFLATE + golomb(width, 1) + "".join(map(deflated, planes)))
    return min(packings, key=len)


def _unpack(bits: BitReader, count: int) -> list[int]:
    packing = "1" + bits.take(1) if bits.flag() else FIXED
    size = bits.golomb(1, most=WIDEST)
    if packing == FIXED:
        return bits.fixeds(count, size)
    if packing == GOLOMB:
        return bits.golombs(count, size)
    numbers = [0] * count
    for shift in range(0, size, 8):
        plane = bits.inflated(count)
        if len(plane) != count:
            raise StageError(MALFORMED)
        numbers = [number | byte << shift for number, byte in zip(numbers, plane, strict=True)]
    return numbers
