"""Writes the playground's images. Run it with python3, from any folder."""
import math
import struct
import zlib
from pathlib import Path


def write(name, width, height, pixel):
    """Saves an image, whose pixel(x, y) gives red, green, blue and opacity from 0 to 1."""
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = bytearray()
    for y in range(height):
        rows.append(0)
        for x in range(width):
            rows += bytes(round(255 * min(1, max(0, value))) for value in pixel(x, y))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    (Path(__file__).parent.parent / name).write_bytes(png)


def ball(x, y):
    """White, so that a sprite can tint it, and lit from the top left."""
    grey = 1.1 - math.hypot(x - 3, y - 3) * 0.06
    return grey, grey, grey, 5.2 - math.hypot(x - 4.5, y - 4.5)


# Each shape says whether it holds a point, in a square from -1 to 1.

def heart(x, y):
    x, y = x * 1.2, 0.15 - y * 1.2
    return (x * x + y * y - 1) ** 3 < x * x * y ** 3


def star(x, y):
    turn = abs((math.atan2(x, -y) + math.pi / 5) % (2 * math.pi / 5) - math.pi / 5)
    return math.hypot(x, y) * (math.cos(turn) + 1.9 * math.sin(turn)) < 1.05


def leaf(x, y):
    return max(math.hypot(x - 0.5, y - 0.5), math.hypot(x + 0.5, y + 0.5)) < 1.38


def gem(x, y):
    return y > -0.72 and abs(x) < min(1.28 + y, 0.76 - 0.76 * y)


def moon(x, y):
    return math.hypot(x, y) < 0.92 and math.hypot(x - 0.6, y - 0.4) > 0.62


CHARM_SIZE = 12
SAMPLES = 6
# The colours are the rainbow of lib/palette.lua.
CHARMS = [(heart, "ff7a7a"), (star, "ffc66b"), (leaf, "6ee7b7"), (gem, "6cc4ff"), (moon, "b99cff")]


def shade(shape, color, x, y):
    """A charm has a dark rim, to stand out in a crowd of its own kind, and a glint at the top left."""
    if not shape(x * 1.3, y * 1.3):
        return [channel * 0.5 for channel in color]
    glint = max(0, 1 - math.hypot(x + 0.25, y + 0.3) * 2.2)
    return [channel * (1 - 0.16 * (x + y)) + 0.7 * glint for channel in color]


def charms(x, y):
    """A row of them in colour, and a row in white for a sprite to tint."""
    shape, digits = CHARMS[x // CHARM_SIZE]
    color = [channel / 255 for channel in bytes.fromhex(digits)] if y < CHARM_SIZE else [1, 1, 1]
    steps = [(i + 0.5) / SAMPLES for i in range(SAMPLES)]
    points = [((x % CHARM_SIZE + i) * 2 / CHARM_SIZE - 1, (y % CHARM_SIZE + j) * 2 / CHARM_SIZE - 1)
              for i in steps for j in steps]
    inside = [shade(shape, color, *point) for point in points if shape(*point)]
    means = [sum(channel) / len(inside) for channel in zip(*inside)] or [channel * 0.5 for channel in color]
    return *means, len(inside) / len(points)


write("ball.png", 10, 10, ball)
write("charms.png", len(CHARMS) * CHARM_SIZE, 2 * CHARM_SIZE, charms)
