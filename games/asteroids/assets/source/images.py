#!/usr/bin/env python3
"""Writes assets/images: white shapes of light, which the game stretches and tints."""
import math
import struct
import zlib
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "images"


def ramp(x):
    x = min(1, max(0, x))
    return x * x * (3 - 2 * x)


def core(x, y):
    """The bright middle of a line. Its soft sides are what smooths the line."""
    return ramp((1 - abs(y)) * 1.3) * ramp((1 - abs(x)) * 16)


def halo(x, y):
    """The glow around a line. Its ends fade, so that two which meet add up evenly."""
    return (1 - abs(y)) ** 2.4 * ramp((1 - abs(x)) * 1.4)


def dot(x, y):
    return ramp(1 - math.hypot(x, y)) ** 2


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def write(shape, width, height):
    """`shape` gives the opacity at x and y, which run from -1 to 1."""
    rows = bytearray()
    for row in range(height):
        rows.append(0)
        for col in range(width):
            rows += bytes([255, 255, 255, round(255 * shape(2 * col / (width - 1) - 1, 2 * row / (height - 1) - 1))])
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (FOLDER / f"{shape.__name__}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


write(core, 64, 16)
write(halo, 32, 32)
write(dot, 64, 64)
