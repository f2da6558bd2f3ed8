"""Writes the three skins and the strip of items beside it. Run it with python3."""
import struct
import zlib
from pathlib import Path

# The top-left quarter of each, which is mirrored. A digit picks a colour, and a dot is clear.
PANEL = ["0000..", "044000", "041111", "001222", ".01233", ".01233"]
CONTROL = [".00", "011", "012"]
SKINS = {
    "panel": (PANEL, ["2b1a12", "b9814a", "5e3a22", "3d2a20", "ffd45e"]),
    "control": (CONTROL, ["1d120c", "8a5a34", "6b4428"]),
    "focus": (CONTROL, ["ffd45e", "a86f3e", "80522e"]),
}
ITEMS = [
    ["......", "....00", "..0000", "..00..", ".00...", ".00..."],
    ["......", "....00", "..0011", "..0111", ".01110", ".01100"],
    [".....2", "....22", "...223", "..2233", ".22333", "223333"],
    ["......", "....44", "....44", "....44", ".44444", ".44444"],
]
ITEM_COLORS = ["ffd45e", "b9814a", "3d8bd9", "b8e4ff", "e0505a"]


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def mirror(quarter):
    return [row + row[::-1] for row in quarter + quarter[::-1]]


def write(name, rows, colors):
    pixels = b"".join(
        b"\0" + b"".join(bytes(4) if c == "." else bytes.fromhex(colors[int(c)] + "ff") for c in row) for row in rows)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    Path(__file__).with_name(name + ".png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


for name, (quarter, colors) in SKINS.items():
    write(name, mirror(quarter), colors)
write("items", ["".join(parts) for parts in zip(*map(mirror, ITEMS))], ITEM_COLORS)
