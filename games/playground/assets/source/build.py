"""Writes the playground's image. Run it with python3, from any folder."""
import math
import struct
import zlib
from pathlib import Path


def write(name, size, pixel):
    """Saves a square image, whose pixel(x, y) gives a brightness and an opacity from 0 to 1."""
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = bytearray()
    for y in range(size):
        rows.append(0)
        for x in range(size):
            grey, alpha = (round(255 * min(1, max(0, value))) for value in pixel(x, y))
            rows += bytes((grey, grey, grey, alpha))
    header = struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    (Path(__file__).parent.parent / name).write_bytes(png)


def ball(x, y):
    """White, so that a sprite can tint it, and lit from the top left."""
    return 1.1 - math.hypot(x - 3, y - 3) * 0.06, 5.2 - math.hypot(x - 4.5, y - 4.5)


write("ball.png", 10, ball)
