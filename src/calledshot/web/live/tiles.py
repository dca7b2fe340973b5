"""The picture as the players get it under fog: in tiles, with only the pixels that they have seen.

A step changes a few tiles, so only those are made and sent again. A pixel is wiped before its tile
is compressed, and so leaves no trace in its neighbors. A small map gets a small picture.
"""

from __future__ import annotations

import io
import threading
from collections.abc import Callable, Iterable
from hashlib import blake2b
from itertools import product
from math import ceil, log2
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageOps

from calledshot.core.fog import areas
from calledshot.core.fog.areas import Shape
from calledshot.web.views.shapes import PlacementJson

SIDE = 256
MOST_ACROSS = 24
_OVERLAP = 2
"""In pixels, so that no seam shows between two tiles."""
_MOST_KEPT = 2 * MOST_ACROSS**2

Pixels = tuple[int, int, int, int]


class Tile(NamedTuple):
    box: Pixels
    seen: Shape | None
    """In the picture's pixels. None is all of it."""
    place: PlacementJson


class Mosaic:
    """One picture in one place. It is read when first wanted. Safe to share between threads."""

    def __init__(self, read: Callable[[], bytes], place: PlacementJson) -> None:
        self._read, self._place = read, place
        self._lock = threading.Lock()
        self._prints: dict[int, Print] = {}

    def at(self, detail: float | None = None) -> Print:
        """With about so many pixels a meter, or else with all that it has."""
        with self._lock:
            if not self._prints:
                self._prints[1] = Print(_opened(self._read()), 1, self._place)
            image, shrink = self._prints[1].image, 1
            if detail:
                spare = image.width / self._place["width"] / 2 ** ceil(log2(detail))
                shrink = max(min(round(spare), image.width // SIDE), 1)
            if shrink not in self._prints:
                self._prints[shrink] = Print(image, shrink, self._place)
            return self._prints[shrink]


def _opened(content: bytes) -> Image.Image:
    """One that cannot be read cannot be wiped either, so the players get none of it."""
    try:
        opened = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP"))
        return ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return Image.new("RGBA", (1, 1))


class Print:
    """The picture at one size. Each pixel is the mean of its own square, and of nothing around."""

    def __init__(self, full: Image.Image, shrink: int, place: PlacementJson) -> None:
        self.image, self._place = full.reduce(shrink) if shrink > 1 else full, place
        self._pixel = place["width"] * shrink / full.width, place["height"] * shrink / full.height
        self._lock = threading.RLock()
        self._cut: tuple[str, dict[str, Tile]] | None = None
        self._made: dict[str, bytes] = {}

    def tiles(self, explored: str) -> dict[str, Tile]:
        """Those that show anything, each by an id that changes only when it does."""
        with self._lock:
            if self._cut is None or self._cut[0] != explored:
                self._cut = explored, {tile.place["id"]: tile for tile in self._cut_up(explored)}
            return self._cut[1]

    def pictures(self, explored: str, ids: Iterable[str]) -> dict[str, bytes]:
        """As WebP, for those of the ids that are among the `tiles`."""
        with self._lock:
            tiles = self.tiles(explored)
            if len(self._made) > _MOST_KEPT:
                self._made.clear()
            return {id: self._encoded(tiles[id]) for id in ids if id in tiles}

    def _encoded(self, tile: Tile) -> bytes:
        if (id := tile.place["id"]) not in self._made:
            out = io.BytesIO()
            self._wiped(tile.box, tile.seen).save(out, "WEBP", quality=85, method=0)
            self._made[id] = out.getvalue()
        return self._made[id]

    def whole(self, explored: str) -> bytes:
        """As PNG."""
        with self._lock:
            image = self._wiped((0, 0, *self.image.size), self._in_pixels(explored))
        image.save(out := io.BytesIO(), "PNG", compress_level=1)
        return out.getvalue()

    def _in_pixels(self, explored: str) -> Shape:
        (across, up), place = self._pixel, self._place
        corner, pixel = (place["x"], place["y"] + place["height"]), (across, -up)
        moved = shapely.transform(areas.read(explored), lambda at: (at / 1000 - corner) / pixel)
        return areas.valid(moved)

    def _cut_up(self, explored: str) -> list[Tile]:
        (width, height), seen = self.image.size, self._in_pixels(explored)
        side = max(SIDE, -(-max(width, height) // MOST_ACROSS))
        boxes = [
            (x, y, min(x + side + _OVERLAP, width), min(y + side + _OVERLAP, height))
            for y, x in product(range(0, height, side), range(0, width, side))
        ]
        shapes = shapely.box(*(np.array(boxes) + np.array([-2, -2, 2, 2])).T)
        shapely.prepare(seen)
        touched, covered = shapely.intersects(seen, shapes), shapely.covers(seen, shapes)
        return [
            self._tile(box, None if whole else shapely.intersection(seen, shape))
            for box, shape, some, whole in zip(boxes, shapes, touched, covered, strict=True)
            if some
        ]

    def _tile(self, box: Pixels, seen: Shape | None) -> Tile:
        (across, up), place = self._pixel, self._place
        outline = "" if seen is None else areas.write(seen)
        id = blake2b(f"{place} {across} {box} {outline}".encode(), digest_size=8).hexdigest()
        x, y = place["x"] + box[0] * across, place["y"] + place["height"] - box[3] * up
        wide, high = (box[2] - box[0]) * across, (box[3] - box[1]) * up
        return Tile(box, seen, {"id": id, "x": x, "y": y, "width": wide, "height": high})

    def _wiped(self, box: Pixels, seen: Shape | None) -> Image.Image:
        """A pixel stays only if all of it has been seen. Nothing else of the file is kept."""
        part = self.image.crop(box)
        mask = Image.new("1", part.size, seen is None)
        draw = ImageDraw.Draw(mask)
        # An island in a hole is smaller than what has the hole, and is drawn after it.
        inside = [] if seen is None else shapely.get_parts(seen.buffer(-1.5, quad_segs=1))
        for polygon in sorted(inside, key=lambda each: -each.envelope.area):
            for is_hole, ring in enumerate(areas.rings(polygon)):
                draw.polygon(np.floor(ring - box[:2]).ravel().tolist(), fill=not is_hole)
        wiped = Image.new("RGBA", part.size)
        wiped.paste(part, mask=mask)
        return wiped
