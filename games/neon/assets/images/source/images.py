#!/usr/bin/env python3
"""Writes the game's pictures, from distance functions and with the standard library alone."""
import math
import struct
import zlib
from pathlib import Path
from typing import Callable

Point = tuple[float, float]
Pixel = tuple[float, float, float, float]

FOLDER = Path(__file__).resolve().parent.parent
CYAN, LIME, PINK = (0.1, 0.9, 1.0), (0.55, 1.0, 0.2), (1.0, 0.15, 0.6)
AMBER, VIOLET, RED = (1.0, 0.7, 0.1), (0.6, 0.3, 1.0), (1.0, 0.3, 0.15)
TILE = 32


def unit(x: float) -> float:
    return min(1.0, max(0.0, x))


def save(name: str, width: int, height: int, shade: Callable[[float, float], Pixel]) -> None:
    rows = b"".join(
        b"\0" + bytes(round(255 * unit(c)) for x in range(width) for c in shade(x + 0.5, y + 0.5))
        for y in range(height))
    parts = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)),
             (b"IDAT", zlib.compress(rows, 9)), (b"IEND", b"")]
    (FOLDER / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in parts))


def to_path(x: float, y: float, path: list[Point]) -> float:
    nearest = math.inf
    for (ax, ay), (bx, by) in zip(path, path[1:]):
        dx, dy = bx - ax, by - ay
        along = unit(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy))
        nearest = min(nearest, math.hypot(x - ax - along * dx, y - ay - along * dy))
    return nearest


def is_inside(x: float, y: float, path: list[Point]) -> bool:
    return sum((ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax)
               for (ax, ay), (bx, by) in zip(path, path[1:])) % 2 == 1


def polygon(sides: int, radius: float, turn: float = 0) -> list[Point]:
    angles = [turn + i % sides * math.tau / sides for i in range(sides + 1)]
    return [(radius * math.cos(a), radius * math.sin(a)) for a in angles]


def tubes(name: str, size: tuple[int, int], hue: tuple[float, ...], paths: list[list[Point]],
          radius: float = 3.4, dark_inside: bool = True) -> None:
    """Glass tubes, white hot along the middle. A dark inside keeps a shape clear in its own light."""
    def shade(x: float, y: float) -> Pixel:
        x, y = x - size[0] / 2, y - size[1] / 2
        away = min(to_path(x, y, path) for path in paths)
        glass, heat = unit(radius - away + 0.5), unit(1.25 - away / (0.5 * radius)) * 0.85
        halo = 0.55 * unit(1 - (away - radius) / (1.6 * radius)) ** 2
        inside = dark_inside and is_inside(x, y, paths[0])
        level = max(glass, halo, 0.16) if inside else 1
        r, g, b = (level * (c + (1 - c) * heat) for c in hue)
        return r, g, b, 0.92 + 0.08 * glass if inside else max(glass, halo)
    save(name, size[0], size[1], shade)


def to_box(x: float, y: float, box: tuple[float, float, float, float], corner: float) -> float:
    dx = max(box[0] + corner - x, x - box[2] + corner)
    dy = max(box[1] + corner - y, y - box[3] + corner)
    return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - corner


def tiles(x: float, y: float) -> Pixel:
    """Sixteen walls, by the sides that they join, and then three lamps."""
    index, x = int(x // TILE), x % TILE
    if index >= 16:
        depth = -to_box(x, y, (0, 0, TILE, TILE), 5)
        heat = 0.7 * unit(1.5 - abs(depth - 6) / 1.5)
        r, g, b = (unit(depth / 3) * (c + (1 - c) * heat) for c in (PINK, CYAN, VIOLET)[index - 16])
        return r, g, b, unit(depth + 0.5)
    north, east, south, west = (TILE * (index >> bit & 1) for bit in range(4))
    depth = -to_box(x, y, (-west, -north, TILE + east, TILE + south), 5)
    level = 0.1 + 0.9 * unit(3 - depth) + 0.3 * unit(1.2 - abs(depth - 7))
    return level * 0.9, level * 0.92, level * 1.15, unit(depth + 0.5)


def floor(x: float, y: float) -> Pixel:
    x, y = abs(x % TILE - TILE / 2), abs(y % TILE - TILE / 2)
    seam = unit(max(x, y) - TILE / 2 + 1.5)
    level = 0.3 + 0.09 * seam + 0.25 * seam * unit(min(x, y) - TILE / 2 + 4)
    return level * 0.95, level * 0.95, level * 1.1, 1


def main() -> None:
    dart = [(25, 0), (-19, 19), (-10, 0), (-19, -19), (25, 0)]
    tubes("ship_1", (72, 72), CYAN, [dart])
    tubes("ship_2", (72, 72), LIME, [dart])
    tubes("chaser", (72, 72), PINK, [polygon(4, 26), polygon(4, 9)])
    tubes("darter", (56, 56), AMBER, [polygon(3, 18)])
    tubes("brute", (96, 96), VIOLET, [polygon(6, 37), polygon(3, 20)])
    tubes("sniper", (72, 72), RED, [polygon(5, 25), [(0, 0), (25, 0)]])
    tubes("ring", (192, 192), (1, 1, 1), [polygon(64, 88)], 2.2, False)
    tubes("bolt", (64, 24), (1, 1, 1), [[(-20, 0), (20, 0)]], 4, False)
    tubes("orb", (40, 40), RED, [polygon(24, 7)], 4.5, False)
    arc = [(52 * math.cos(i * math.pi / 16), 30 * math.copysign(1, 16.5 - i) + 52 * math.sin(i * math.pi / 16))
           for i in range(33)]
    letter_n = [[(-52, 82), (-52, -82), (52, 82), (52, -82)]]
    letters = [(CYAN, letter_n), (PINK, [[(48, -82), (-48, -82), (-48, 82), (48, 82)], [(-20, 0), (34, 0)]]),
               (AMBER, [arc + arc[:1]]), (VIOLET, letter_n)]
    for number, (hue, paths) in enumerate(letters, 1):
        tubes(f"letter_{number}", (168, 224), hue, paths, 9, False)
    save("tiles", 19 * TILE, TILE, tiles)
    save("floor", 6 * TILE, 6 * TILE, floor)


if __name__ == "__main__":
    main()
