"""Kernels as people write them in Triton. Matrices are whole numbers of tiles, and `b` is stored transposed."""

import triton
import triton.language as tl


@triton.jit
def matmul(a, b, c, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    columns = tl.program_id(1) * BN + tl.arange(0, BN)
    total = tl.zeros((BM, BN), tl.int32 if c.dtype.element_ty == tl.int32 else tl.float32)
    for start in range(0, k, BK):
        depth = start + tl.arange(0, BK)
        left = tl.load(a + rows[:, None] * k + depth[None, :])
        right = tl.load(b + columns[None, :] * k + depth[:, None])
        total = tl.dot(left, right, total, out_dtype=total.dtype)
    tl.store(c + rows[:, None] * n + columns[None, :], total.to(c.dtype.element_ty))


@triton.jit
def matmul_tma(a, b, c, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    row = tl.program_id(0) * BM
    column = tl.program_id(1) * BN
    total = tl.zeros((BM, BN), tl.int32 if c.dtype == tl.int32 else tl.float32)
    for start in range(0, k, BK):
        total = tl.dot(a.load([row, start]), b.load([column, start]).T, total, out_dtype=total.dtype)
    c.store([row, column], total.to(c.dtype))


@triton.jit
def _attend(query, keys, values, scale, peak, weight, total):
    scores = tl.dot(query, keys.T) * scale
    new_peak = tl.maximum(peak, tl.max(scores, 1))
    shares = tl.exp2(scores - new_peak[:, None])
    decay = tl.exp2(peak - new_peak)
    total = tl.dot(shares.to(values.dtype), values, total * decay[:, None])
    return new_peak, weight * decay + tl.sum(shares, 1), total


@triton.jit
def attention(q, k, v, out, length, scale, BM: tl.constexpr, BN: tl.constexpr, D: tl.constexpr):
    own = (tl.program_id(0) * BM + tl.arange(0, BM))[:, None] * D + tl.arange(0, D)[None, :]
    query = tl.load(q + own)
    peak = tl.full((BM,), float("-inf"), tl.float32)
    weight = tl.zeros((BM,), tl.float32)
    total = tl.zeros((BM, D), tl.float32)
    for start in range(0, length, BN):
        tile = (start + tl.arange(0, BN))[:, None] * D + tl.arange(0, D)[None, :]
        peak, weight, total = _attend(query, tl.load(k + tile), tl.load(v + tile), scale, peak, weight, total)
    tl.store(out + own, (total / weight[:, None]).to(query.dtype))


@triton.jit
def attention_tma(q, k, v, out, length, scale, BM: tl.constexpr, BN: tl.constexpr, D: tl.constexpr):
    row = tl.program_id(0) * BM
    query = q.load([row, 0])
    peak = tl.full((BM,), float("-inf"), tl.float32)
    weight = tl.zeros((BM,), tl.float32)
    total = tl.zeros((BM, D), tl.float32)
    for start in range(0, length, BN):
        peak, weight, total = _attend(query, k.load([start, 0]), v.load([start, 0]), scale, peak, weight, total)
    out.store([row, 0], (total / weight[:, None]).to(query.dtype))


@triton.jit
def softmax(x, out, n, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    at = tl.program_id(0) * n + columns
    row = tl.load(x + at, mask=columns < n, other=float("-inf"))
    powers = tl.exp(row - tl.max(row, 0))
    tl.store(out + at, powers / tl.sum(powers, 0), mask=columns < n)


@triton.jit
def layer_norm(x, gain, out, n, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    at = tl.program_id(0) * n + columns
    row = tl.load(x + at, mask=columns < n, other=0.0).to(tl.float32)
    centred = tl.where(columns < n, row - tl.sum(row, 0) / n, 0.0)
    normal = centred * tl.rsqrt(tl.sum(centred * centred, 0) / n + 1e-5)
    tl.store(out + at, normal * tl.load(gain + columns, mask=columns < n), mask=columns < n)
