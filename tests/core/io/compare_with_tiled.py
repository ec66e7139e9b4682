#!/usr/bin/python3
"""Compares tusk's picture of each Tiled map with what Tiled itself draws.

usage: compare_with_tiled.py TUSK FOLDER [FOLDER_FOR_PICTURES]

Tiled does not export collision shapes as a picture, so each tile is given an image of its own shapes,
which Tiled then places, flips and scales. tusk reads the map as it was saved.
It needs the Debian packages tiled, librsvg2-bin and python3-pil.
"""

import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageDraw, ImageFilter

Image.MAX_IMAGE_PIXELS = None
SLACK = 3  # Pixels. Tiled gives objects an outline and a shadow.
MOST_WRONG = 0.002  # Of the pixels that either program paints.


def run(*command):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    return subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)


def numbers(element, *names):
    return [float(element.get(name, 0)) for name in names]


def is_marker(shape):
    if shape.find("point") is not None or shape.find("text") is not None:
        return True
    drawn = shape.get("gid") or shape.find("*[@points]") is not None
    return not drawn and not any(numbers(shape, "width", "height"))


def paint_shape(draw, shape, to_image):
    x, y, width, height, degrees = numbers(shape, "x", "y", "width", "height", "rotation")
    corners = [0, width, complex(width, height), 1j * height]
    if (listed := shape.find("*[@points]")) is not None:
        corners = [complex(*map(float, pair.split(","))) for pair in listed.get("points").split()]
    elif shape.find("ellipse") is not None:
        turns = [i * math.tau / 64 for i in range(64)]
        corners = [complex(width * (1 + math.cos(t)), height * (1 + math.sin(t))) / 2 for t in turns]
    at = to_image(complex(x, y))
    placed = [at + (to_image(complex(x, y) + corner) - at) * 1j ** (degrees / 90) for corner in corners]
    paint = draw.line if shape.find("polyline") is not None else draw.polygon
    paint([(point.real, point.imag) for point in placed], fill="black")


def paint_tile(tile, size, grid, solid_if_bare):
    if (own := tile.find("image")) is not None and own.get("width"):
        size = numbers(own, "width", "height")
    shapes = [shape for shape in tile.iter("object") if not is_marker(shape)]
    fill = "black" if solid_if_bare and not shapes else (0, 0, 0, 0)
    image = Image.new("RGBA", tuple(map(int, size)), fill)

    def to_image(p):
        if grid is None:
            return p
        width, height = numbers(grid, "width", "height")
        return complex((1 + (p.real - p.imag) / height) * width / 2, (p.real + p.imag) / 2 + size[1] - height)

    for shape in shapes:
        paint_shape(ImageDraw.Draw(image), shape, to_image)
    return image


def paint_tileset(tileset, folder, solid_if_bare):
    """Makes it a collection of images that show the tiles' shapes."""
    tiles = {int(tile.get("id")): tile for tile in tileset.findall("tile")}
    size, count = numbers(tileset, "tilewidth", "tileheight"), max(tiles, default=0) + 1
    if (sheet := tileset.find("image")) is not None:
        count = max(count, int(math.prod(numbers(sheet, "width", "height")) / math.prod(size)))
    grid = tileset.find("grid[@orientation='isometric']")
    for child in tileset.findall("*"):
        if child.tag != "tileoffset":
            tileset.remove(child)
    for number in range(count):
        tile = tiles.get(number, ElementTree.Element("tile"))
        special = tile.find("objectgroup") is not None or tile.find("image") is not None
        name = f"{tileset.get('firstgid')}-{number if special else 'bare'}-{solid_if_bare}.png"
        if not (folder / name).exists():
            paint_tile(tile, size, grid, solid_if_bare).save(folder / name)
        painted = ElementTree.SubElement(tileset, "tile", id=str(number))
        ElementTree.SubElement(painted, "image", source=name)


def drawn_by_tiled(flat, folder, kind):
    """Returns a mask of the layers of one kind, and its top left corner."""
    root = ElementTree.parse(flat).getroot()
    # The export loses the tile of a template whose tileset the map does not list.
    spare = {"firstgid": "1000000", "tilewidth": "8", "tileheight": "8"}
    root.insert(0, ElementTree.Element("tileset", spare))
    for shape in root.findall(".//object[@gid='0']"):
        shape.set("gid", spare["firstgid"])
    for tileset in root.findall("tileset"):
        paint_tileset(tileset, folder, solid_if_bare=kind == "objectgroup")
    root.attrib.pop("backgroundcolor", None)
    for parent in list(root.iter()):
        for child in list(parent):
            if child.tag == "imagelayer" or (child.tag == "object" and is_marker(child)):
                parent.remove(child)
            if child.tag in ("layer", "objectgroup", "group", "object"):
                child.attrib.pop("visible", None)
                child.attrib.pop("parallaxx", None)
                child.attrib.pop("parallaxy", None)
                child.set("opacity", "1" if child.tag in (kind, "group") else "0")
    ElementTree.ElementTree(root).write(folder / "painted.tmx")
    run("tmxrasterizer", folder / "painted.tmx", folder / "tiled.png").check_returncode()
    mask = Image.open(folder / "tiled.png").getchannel("A").point(lambda alpha: 255 * (alpha > 20))
    return mask, top_left(root)


def top_left(root):
    """Where Tiled's picture begins: it grows to hold negative chunks and layer offsets."""

    def offsets(group, base):
        for layer in group.findall("*"):
            moved = [a + b for a, b in zip(base, numbers(layer, "offsetx", "offsety"))]
            if layer.tag in ("layer", "objectgroup", "group"):
                yield from offsets(layer, moved) if layer.tag == "group" else [moved]

    chunks = [numbers(chunk, "x", "y") for chunk in root.iter("chunk")] or [[0, 0]]
    cell, moves = numbers(root, "tilewidth", "tileheight"), [[0, 0], *offsets(root, [0, 0])]
    if root.get("orientation") in ("staggered", "hexagonal"):
        axis = "xy".index(root.get("staggeraxis"))
        cell[axis] = (cell[axis] + float(root.get("hexsidelength", 0))) // 2
    return [min(c[i] for c in chunks) * cell[i] + math.floor(min(m[i] for m in moves)) for i in (0, 1)]


def from_above(root, mask, corner, size):
    """Tiled's picture of a finite isometric map, in the map's own coordinates."""
    width, height, rows = numbers(root, "tilewidth", "tileheight", "height")
    across = width / height / 2
    to_screen = (across, -across, rows * width / 2 - corner[0], 0.5, 0.5, -corner[1])
    return mask.transform(size, Image.AFFINE, to_screen), (0, 0)


def drawn_by_tusk(tusk, path, folder, flags):
    """Returns a mask at the map's own scale, and its top left corner."""
    (folder / "none").write_text("")
    svg = folder / "tusk.svg"
    run(tusk, "route", path, "--queries", folder / "none", "--svg", svg, *flags).check_returncode()
    root = ElementTree.parse(svg).getroot()
    left, top, right, bottom = map(float, re.findall(r"-?[\d.]+", root.find("{*}desc").text))
    plane = root.find("{*}svg")
    for ground in {plane[0], plane.find("*[@fill='#f6f3ea']")}:  # The bounds, and any floor.
        plane.remove(ground)
    plane.set("viewBox", f"0 0 {plane.get('width')} {plane.get('height')}")
    plane.attrib.update({"width": str(right - left), "height": str(bottom - top), "fill-rule": "evenodd"})
    for shape in plane:  # Lines are drawn wider than they are, to be seen.
        shape.set("stroke-width", str(1200 / max(right - left, bottom - top)))
    ElementTree.ElementTree(plane).write(svg)
    run("rsvg-convert", svg, "-o", folder / "tusk.png").check_returncode()
    alpha = Image.open(folder / "tusk.png").convert("RGBA").getchannel("A")
    return alpha.point(lambda value: 255 * (value > 20)), (left, top)


def compare(ours, our_corner, theirs, their_corner):
    """Returns the painted pixels, those far from the other's, and a picture of both."""

    def crop(mask, corner):
        low = [max(a, b) for a, b in zip(our_corner, their_corner)]
        high = [min(our_corner[i] + ours.size[i], their_corner[i] + theirs.size[i]) for i in (0, 1)]
        x, y = (round(low[i] - corner[i]) for i in (0, 1))
        return mask.crop((x, y, x + int(high[0] - low[0]), y + int(high[1] - low[1])))

    a, b = crop(ours, our_corner), crop(theirs, their_corner)
    grown = lambda mask: mask.filter(ImageFilter.BoxBlur(SLACK)).point(lambda value: 255 * (value > 0))
    wrong = ImageChops.lighter(ImageChops.subtract(a, grown(b)), ImageChops.subtract(b, grown(a)))
    return ImageChops.lighter(a, b).histogram()[255], wrong.histogram()[255], Image.merge("RGB", (a, b, b))


def flatten(path, flat):
    """Has Tiled save the map as one TMX file, in chunks of the size that it draws by."""
    export = ("tiled", "--embed-tilesets", "--detach-templates", "--export-map", "tmx")
    run(*export, path, flat).check_returncode()
    if "<chunksize" in (text := flat.read_text()):
        flat.write_text(re.sub(r"<chunksize[^>]*>", "", text))
        run(*export, flat, flat).check_returncode()
    return ElementTree.parse(flat).getroot()


def check(tusk, path, folder, pictures):
    flat = folder / "flat.tmx"
    root = flatten(path, flat)
    isometric = root.get("orientation") == "isometric"
    if isometric and root.get("infinite") == "1":
        yield "not compared: it is infinite and isometric", True
        return
    if re.search(r"<capsule|\"capsule\"", path.read_text()):
        yield "not compared: Debian's Tiled is older than capsules", True
        return
    in_tiles = {group for tileset in root.iter("tileset") for group in tileset.iter("objectgroup")}
    names = lambda kind: [layer.get("name", "") for layer in root.iter(kind) if layer not in in_tiles]
    for kind, other in (("layer", "objectgroup"), ("objectgroup", "layer")):
        flags = [f"--skip-layer={name}" for name in names(other)]
        flags += [f"--layer={name}" for name in names(kind) if kind == "objectgroup"]
        ours, theirs = drawn_by_tusk(tusk, path, folder, flags), drawn_by_tiled(flat, folder, kind)
        painted, wrong, both = compare(*ours, *(from_above(root, *theirs, ours[0].size) if isometric else theirs))
        if pictures:
            both.save(pictures / f"{path.parent.name}-{path.name}-{kind}.png")
        yield f"{kind}: {wrong} of {painted} pixels differ", wrong <= MOST_WRONG * painted


def main(tusk, maps, pictures=None):
    failed = 0
    for path in sorted([*Path(maps).rglob("*.tm[xj]"), *Path(maps).rglob("map.json")]):
        with tempfile.TemporaryDirectory() as folder:
            for verdict, agrees in check(tusk, path.resolve(), Path(folder), pictures and Path(pictures)):
                print("ok    " if agrees else "WRONG ", path.relative_to(maps), verdict, flush=True)
                failed += not agrees
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)
