"""Paints the icon: four paddles round a ball."""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple


class Shape(NamedTuple):
    """A rounded box on a canvas of 32 by 32, whose straight edges suit the small icon's pixels."""

    colour: str
    x: float
    y: float
    half_width: float
    half_height: float
    radius: float
    opacity: float = 1.0

    def distance(self, x: float, y: float) -> float:
        dx = abs(x - self.x) - self.half_width + self.radius
        dy = abs(y - self.y) - self.half_height + self.radius
        return abs(complex(max(dx, 0), max(dy, 0))) + min(max(dx, dy), 0) - self.radius


TILE = Shape("2A3152", 16, 16, 16, 16, 7)  # Its rim shows the icon's edge on a dark task bar.
SHAPES = [
    Shape("0B0E1A", 16, 16, 15.5, 15.5, 6.5),
    Shape("FF5470", 4.5, 18, 1.5, 6, 1.5),
    Shape("3DDC84", 27.5, 14, 1.5, 6, 1.5),
    Shape("4DA8FF", 14, 4.5, 6, 1.5, 1.5),
    Shape("FFD23F", 18, 27.5, 6, 1.5, 1.5),
    Shape("FFFFFF", 10.6, 19.0, 1.4, 1.4, 1.4, opacity=0.2),
    Shape("FFFFFF", 14.2, 16.9, 2.2, 2.2, 2.2, opacity=0.4),
    Shape("FFFFFF", 19, 14.1, 3.2, 3.2, 3.2),
]


def pixel(column: int, row: int, size: int) -> bytes:
    scale = size / 32

    def cover(shape: Shape) -> float:
        distance = shape.distance((column + 0.5) / scale, (row + 0.5) / scale)
        return shape.opacity * min(max(0.5 - distance * scale, 0), 1)

    rgb: list[float] = list(bytes.fromhex(TILE.colour))
    for shape in SHAPES:
        if share := cover(shape):
            paint = bytes.fromhex(shape.colour)
            rgb = [old + (new - old) * share for old, new in zip(rgb, paint, strict=True)]
    return bytes(round(value) for value in (*rgb, 255 * cover(TILE)))


def png(size: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = (b"\0" + b"".join(pixel(x, y, size) for x in range(size)) for y in range(size))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0))
        + chunk(b"IDAT" + zlib.compress(b"".join(rows), 9))
        + chunk(b"IEND")
    )


def ico() -> bytes:
    """For the Windows program. Its directory writes a side of 256 as 0."""
    images = {size: png(size) for size in (16, 32, 48, 256)}
    head = struct.pack("<HHH", 0, 1, len(images))
    offset = len(head) + 16 * len(images)
    for size, image in images.items():
        head += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return head + b"".join(images.values())


def icns() -> bytes:
    """For the macOS app. Each kind of block stands for one size."""

    def block(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", len(body) + 8) + body

    sizes = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}
    return block(b"icns", b"".join(block(kind, png(size)) for kind, size in sizes.items()))


def write(folder: Path) -> None:
    (folder / "icon.png").write_bytes(png(256))
    (folder / "icon32.png").write_bytes(png(32))
