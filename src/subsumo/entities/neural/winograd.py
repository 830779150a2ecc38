"""The kernel of a convolution in 16-bit integers. Importing this module imports Numba.

A processor multiplies twice as many int16 at once as float32. Winograd's F(2, 3) then gives two tokens' outputs for
four matrix products in place of six (Lavin and Gray, "Fast algorithms for convolutional neural networks", Eq. 5).
Integers do not round, so the sums are exactly those of the plain convolution.
"""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped,unused-ignore]
from numba.core import cgutils, types
from numba.extending import intrinsic

from subsumo._core.compute import Floats, Ints, strict_kernel

# A tile of sums stays in registers. With the weights beside it, this one fits the sixteen of AVX2.
_TILE_ROWS, _TILE_COLUMNS = 4, 16
_BLOCK = 32  # So many rows are multiplied at a time, and stay in the first cache. It is a multiple of `_TILE_ROWS`.
_PRODUCTS = 4


def packed_for_pairs(filters: Ints | Floats) -> Ints:
    """One layer's three matrices as Winograd's four, doubled to keep them whole."""
    before, own, after = filters
    return packed(np.array([2 * before, before + own + after, before - own + after, 2 * after]))


def packed(matrices: Ints | Floats) -> Ints:
    """Square matrices of whole numbers as int16, padded to whole tiles, and in the order that the tiles read."""
    padding = 0, -matrices.shape[1] % _TILE_COLUMNS
    padded = np.pad(matrices.astype(np.int16), ((0, 0), padding, padding))
    count, width, _ = padded.shape
    tiled = padded.reshape(count, width // 2, 2, width // _TILE_COLUMNS, _TILE_COLUMNS).transpose(0, 3, 1, 4, 2)
    return np.ascontiguousarray(tiled).reshape(count, width // _TILE_COLUMNS, -1)


def _tile_code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """Plain vector arithmetic, which LLVM compiles for any processor, and turns into `pmaddwd` where there is one."""
    inputs, weights, sums = (
        context.make_array(kind)(context, builder, array).data
        for kind, array in zip(signature.args[:3], arguments, strict=False)
    )
    first_input, first_weight, first_sum, width = arguments[3:]
    int16, int32, index = ir.IntType(16), ir.IntType(32), width.type
    narrow, wide = ir.VectorType(int16, 2 * _TILE_COLUMNS), ir.VectorType(int32, 2 * _TILE_COLUMNS)
    row_of_sums = ir.VectorType(int32, _TILE_COLUMNS)

    def at(array: Any, first: Any, number: Any, stride: Any, kind: Any) -> Any:
        offset = builder.add(first, builder.mul(number, stride))
        return builder.bitcast(builder.gep(array, [offset]), kind.as_pointer())

    def lanes(vector: Any, numbers: Any) -> Any:
        return builder.shuffle_vector(vector, vector, row_of_sums(list(numbers)))

    variable: Any = cgutils.alloca_once_value
    totals = [variable(builder, row_of_sums(None)) for _ in range(_TILE_ROWS)]
    with cgutils.for_range(builder, builder.lshr(width, index(1))) as loop:
        # Each step takes two neighbouring inputs of each row, and their weights for every column.
        own = builder.load(at(weights, first_weight, loop.index, index(narrow.count), narrow), align=2)
        place = builder.add(first_input, builder.shl(loop.index, index(1)))
        for row, total in enumerate(totals):
            two = builder.load(at(inputs, place, index(row), width, int32), align=2)
            repeated = lanes(builder.insert_element(row_of_sums(None), two, int32(0)), [0] * _TILE_COLUMNS)
            products = builder.mul(builder.sext(builder.bitcast(repeated, narrow), wide), builder.sext(own, wide))
            even, odd = (lanes(products, range(start, wide.count, 2)) for start in (0, 1))
            builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
    for row, total in enumerate(totals):
        builder.store(builder.load(total), at(sums, first_sum, index(row), width, row_of_sums), align=4)


def _tile_types(_: Any, inputs: Any, weights: Any, sums: Any, input_: Any, weight: Any, sum_: Any, width: Any) -> Any:
    """Multiply one tile. The last four are the flat offset into each array, and the length of a row."""
    return types.void(inputs, weights, sums, types.intp, types.intp, types.intp, types.intp), _tile_code


_tile: Any = intrinsic(_tile_types)  # type: ignore[no-untyped-call,unused-ignore]


@strict_kernel
def _multiply(inputs: Ints, weights: Ints, rows: int, sums: Ints) -> None:
    """Write the first `rows` of each of `inputs`, times its packed matrix, into `sums`. It does whole tiles."""
    count, most, width = inputs.shape
    for product in range(count):
        for panel in range(weights.shape[1]):
            weight = (product * weights.shape[1] + panel) * weights.shape[2]
            for row in range(0, rows, _TILE_ROWS):
                offset = (product * most + row) * width
                _tile(inputs, weights, sums, offset, weight, offset + panel * _TILE_COLUMNS, width)


@strict_kernel
def add_first_layer(
    inputs: Ints, rows: Ints, weights: Ints, scales: Floats, bias: Floats, bounds: Ints, step: int, state: Floats
) -> None:
    """As `add_layer`, but token n's input is `inputs[rows[n]]`, and each distinct one is multiplied once."""
    width, padded, nothing = state.shape[1], weights.shape[1] * _TILE_COLUMNS, len(inputs) - 1
    taps = np.empty(((len(inputs) + _BLOCK - 1) // _BLOCK, 3, _BLOCK, padded), np.int32)
    copies, zero = np.zeros((3, _BLOCK, padded), np.int16), np.float32(0)
    for block in range(len(taps)):
        some = inputs[block * _BLOCK : (block + 1) * _BLOCK]
        for tap in range(3):
            for n in range(len(some)):
                for column in range(width):
                    copies[tap, n, column] = some[n, column]
        _multiply(copies, weights, len(some), taps[block])
    for line in range(len(bounds) - 1):
        for token in range(bounds[line], bounds[line + 1]):
            a, b = rows[token - step] if token - step >= bounds[line] else nothing, rows[token]
            c = rows[token + step] if token + step < bounds[line + 1] else nothing
            before, own = taps[a // _BLOCK, 0, a % _BLOCK], taps[b // _BLOCK, 1, b % _BLOCK]
            after, row = taps[c // _BLOCK, 2, c % _BLOCK], state[token]
            for column in range(width):
                total = np.int32(before[column] + own[column] + after[column])
                row[column] += max(np.float32(total) * scales[column] + bias[column], zero)


@strict_kernel
def add_layer(
    inputs: Ints, weights: Ints, scales: Floats, bias: Floats, bounds: Ints, step: int, state: Floats
) -> None:
    """Add the rectified convolution of `inputs` to `state`. `inputs` ends with a row of zeros, for beyond a line."""
    count, width = state.shape
    padded = weights.shape[1] * _TILE_COLUMNS
    # A pair is a token and the one `step` after it. These are the four tokens that it reads.
    reads, pairs = np.empty((count, 4), np.uint64), 0
    for line in range(len(bounds) - 1):
        start, end = bounds[line], bounds[line + 1]
        for block in range(start, end, 2 * step):
            for token in range(block, min(block + step, end)):
                for n in range(4):
                    other = token + (n - 1) * step
                    reads[pairs, n] = other if start <= other < end else count
                pairs += 1
    mixed = np.zeros((_PRODUCTS, _BLOCK, padded), np.int16)
    sums = np.empty((_PRODUCTS, _BLOCK, padded), np.int32)
    zero = np.float32(0)
    for first in range(0, pairs, _BLOCK):
        size = min(_BLOCK, pairs - first)
        for n in range(size):
            a, b, c, d = reads[first + n, 0], reads[first + n, 1], reads[first + n, 2], reads[first + n, 3]
            for product, (plus, minus) in enumerate(((a, c), (c, b), (b, d))):
                row = np.uint64(product + (product > 0))
                for column in range(width):
                    mixed[row, n, column] = inputs[plus, column] - inputs[minus, column]
            for column in range(width):
                mixed[1, n, column] = inputs[b, column] + inputs[c, column]
        _multiply(mixed, weights, size, sums)
        # A product may overflow, but it wraps round, and the total is known to fit.
        for n in range(size):
            b, c = reads[first + n, 1], reads[first + n, 2]
            for column in range(width):
                total = np.int32(sums[0, n, column] + sums[1, n, column] + sums[2, n, column])
                state[b, column] += max(np.float32(total) * scales[column] + bias[column], zero)
            if c < count:
                for column in range(width):
                    total = np.int32(sums[1, n, column] - sums[2, n, column] - sums[3, n, column])
                    state[c, column] += max(np.float32(total) * scales[column] + bias[column], zero)
