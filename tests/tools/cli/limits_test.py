"""Input past each limit in docs/limits.md is refused by name, in little memory and time."""

import base64
import json
import resource
import struct
import subprocess
import unittest
import zlib

from command import TUSK, CommandTest

MIB = 1 << 20
TRIP = ("--from", "1,1", "--to", "2,2")
ROOM = "POLYGON ((0 0, 20 0, 20 10, 0 10), (8 2, 12 2, 12 7, 8 7))"
SQUARE = "<object x='1' y='1' width='2' height='2'/>"


def tmx(content, side=4):
    return f"<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>{content}</map>"


def tiles(side, two_rows):
    """A solid layer whose rows repeat these two."""
    cells = b"".join(struct.pack(f"<{len(row)}I", *row) * (side // len(row)) for row in two_rows)
    data = base64.b64encode(zlib.compress(cells * (side // 2), 1)).decode()
    return (
        f"<layer name='Walls' width='{side}' height='{side}'>"
        f"<data encoding='base64' compression='zlib'>{data}</data></layer>"
    )


def tileset(shapes):
    return (
        "<tileset firstgid='1' tilewidth='16' tileheight='16'>"
        f"<tile id='0'><objectgroup>{shapes}</objectgroup></tile></tileset>"
    )


def tagged(tags):
    return f"<properties><property name='tags' value='{tags}'/></properties>"


class Limits(CommandTest):
    def capped(self, *args, mib=256):
        """Runs the command with this much address space, and 20 seconds of the processor."""

        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (mib * MIB, mib * MIB))
            resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

        command = [TUSK, *map(str, args), "--set", "service.threads=false"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=cap)

    def refuses(self, cause, *args, **cap):
        done = self.capped(*args, **cap)
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn(cause, done.stderr)
        self.assertLess(len(done.stderr), 2000)

    def refuses_map(self, cause, content, **cap):
        self.refuses(cause, "route", self.save("map.json", content), *TRIP, **cap)

    def answers(self, *args, **cap):
        done = self.capped(*args, **cap)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def replay(self, script):
        return "replay", self.save("room.wkt", ROOM), self.save("script", script)

    def sparse(self, size):
        path = self.folder / "sparse"
        with path.open("wb") as file:
            file.truncate(size)
        return path

    def test_file_sizes(self):
        room = self.save("room.wkt", ROOM)
        large = self.sparse(512 * MIB + 1)
        self.refuses("limit of 512 MiB", "route", large, *TRIP)
        self.refuses("limit of 512 MiB", "route", room, "--queries", large)
        self.refuses("limit of 512 MiB", "replay", room, large)
        self.refuses("limit of 512 MiB", "rooms", "route", large, *TRIP)
        self.refuses("limit of 1 MiB", "config", "--config", large)
        self.refuses_map("limit of 512 MiB", tmx("<tileset source='sparse'/>"))
        self.refuses("limit of 4096 MiB", "stars", "route", self.sparse(4097 * MIB), *TRIP, "--jump=1")
        self.refuses("not a text file", "route", "/dev/zero", *TRIP)

    def test_too_little_memory_is_an_error_that_names_the_file(self):
        self.refuses("sparse: there is not enough memory", "route", self.sparse(400 * MIB), *TRIP)
        self.refuses_map("there is not enough memory", tmx(tiles(2000, [[0, 1], [1, 0]]), 2000))

    def test_cells_and_decompression(self):
        self.refuses_map("limit of 67108864 cells", "height 8193\nwidth 8192\nmap\n")
        self.refuses_map("limit of 67108864 cells", tmx("<layer/>" * 5, 4096))
        bomb = tiles(4096, [[0], [0]]).replace("'4096'", "'4'")
        self.refuses_map("more than the layer's size", tmx(bomb), mib=64)

    def test_pictures_and_levels(self):
        self.refuses_map("limit of 67108864 pixels", "P5 8193 8192 255 ")
        self.refuses_map("cut short", "P5 8192 8192 255 ", mib=64)
        rows = (b"\0\xff" * 1600 + b"\xff\0" * 1600) * 1600
        self.refuses_map("20000000 vertices", b"P5 3200 3200 255 " + rows)
        self.refuses_map("65536 bytes", "resolution: 1\n" + "[" * 100_000)
        self.refuses_map("broken YAML", "resolution: 1\nimage: " + "[" * 60_000)
        level = {"pxWid": 8, "pxHei": 8}
        self.refuses_map("2048 levels", json.dumps({"levels": [level] * 2049}))
        layer = {"__type": "IntGrid", "__gridSize": 1, "__cWid": 8193, "__cHei": 8192}
        self.refuses_map("67108864 cells", json.dumps({"levels": [{**level, "layerInstances": [layer]}]}))

    def test_shapes_and_vertices_that_cells_stand_for(self):
        checks = [[0, 1], [1, 0]]
        self.refuses_map("limit of 4000000 shapes", tmx(tiles(2900, checks), 2900))
        self.refuses_map("limit of 4000000 shapes", tmx(tileset(SQUARE * 9) + tiles(1000, checks), 1000))
        many = "<object><polygon points='" + "0,0 1,0 1,1 " * 20 + "'/></object>"
        self.refuses_map("20000000 vertices", tmx(tileset(many) + tiles(1000, checks), 1000))
        rows = (".@" * 1600 + "\n" + "@." * 1600 + "\n") * 1600
        self.refuses_map("20000000 vertices", "height 3200\nwidth 3200\nmap\n" + rows)
        self.refuses_map("1024 collision shapes", tmx(tileset(SQUARE * 1025)))

    def test_vertices(self):
        self.refuses_map("20000000 vertices", "POLYGON ((" + "0 0," * 20_000_000 + "0 0))", mib=1200)
        self.save("t.tx", "<template><object><polygon points='" + "0,0 " * 100_000 + "'/></object></template>")
        uses = "<object template='t.tx' class='spawn'/>" * 201
        self.refuses_map("20000000 vertices", tmx(f"<objectgroup>{uses}</objectgroup>"))

    def test_labels_that_repeat(self):
        long = "x" * MIB
        points = {"type": "MultiPoint", "coordinates": [[1, 1]] * 100_000}
        for properties in [{"tags": [long]}, {"name": long}]:
            feature = {"properties": {"radius": 1, **properties}, "geometry": points}
            self.refuses_map("256 MiB of tags", json.dumps(feature), mib=512)
        self.save("t.tx", f"<template><object name='{long}' width='1' height='1'/></template>")
        for content in [
            f"<group>{tagged(long)}{'<objectgroup/>' * 10_000}</group>",
            f"<objectgroup>{tagged(long)}{SQUARE * 10_000}</objectgroup>",
            "<objectgroup>" + "<object template='t.tx'/>" * 10_000 + "</objectgroup>",
            tileset(SQUARE * 1000) + f"<objectgroup><object gid='1'>{tagged(long)}</object></objectgroup>",
            tiles(512, [[1], [1]]).replace("<data", tagged(long) + "<data"),
        ]:
            self.refuses_map("256 MiB of tags", tmx(content, 512), mib=512)

    def test_values(self):
        self.refuses_map("4000000 values", '{"a":[' + "[]," * 4_000_000 + "[]]}", mib=1000)
        self.refuses_map("4000000 values", '{"a":[' + "0," * 4_000_000 + "null]}")
        self.refuses_map("4000000 tags and attributes", tmx("<a/>" * 4_000_000))
        self.refuses_map("4000000 words", tmx(f"<group>{tagged('a ' * 4_000_001)}</group>"), mib=400)
        self.refuses("4000000 values", *self.replay('{"comment":[' + "{}," * 4_000_000 + "{}]}"))

    def test_nesting(self):
        self.refuses_map("128 deep", '{"a":' * 1_000_000)
        self.refuses_map("128 deep", tmx("<group>" * 100_000 + "</group>" * 100_000))
        self.refuses_map("128 deep", "GEOMETRYCOLLECTION (" * 1_000_000)
        self.refuses("32 deep", *self.replay('{"a":' * 1_000_000))
        key = "a." * 400_000 + "a = 1"
        for toml in [key, 'x = { y = """\n""", ' + key + " }", "x = { y = '''\n'''', " + key + " }"]:
            self.refuses("16 parts", "config", "--config", self.save("deep.toml", toml))

    def test_templates(self):
        uses = tmx("<objectgroup><object template='0.tx'/></objectgroup>")
        for i in range(17):
            self.save(f"{i}.tx", f"<template><object template='{i + 1}.tx'/></template>")
        self.refuses_map("16 files in a chain", uses)
        self.save("3.tx", "<template><object template='0.tx'/></template>")
        self.refuses_map("refers back to itself", uses)

    def test_coordinates_and_bodies(self):
        self.refuses_map("within 1e12", "POLYGON ((0 0, 1.1e12 0, 0 1))")
        trip = ("route", self.save("room.wkt", ROOM), "--json", "--from=2,5")
        corners = " ".join(f"{x},{x * x}" for x in range(257))
        for cause, *args in [
            ("within 1e12", "--to=1.1e12,5"),
            ("0 to 1e12", "--to=18,5", "--radius=1.1e12"),
            ("256", "--to=18,5", "--body=" + corners),
        ]:
            self.assertIn(cause, self.answers(*trip, *args)[0]["reason"])
        self.assertEqual(self.answers(*trip, "--to=1e12,5")[0]["status"], "unreachable")
        self.assertEqual(self.answers(*trip, "--to=18,5", "--radius=1e12")[0]["status"], "start_blocked")

    def test_tables(self):
        exits = self.save("exits.csv", "from,to\n" + "a,b\n" * 10_000_000)
        self.refuses("10000000 lines", "rooms", "route", exits, *TRIP)
        wide = self.save("wide.csv", "from,to\na,b" + "," * 20_000_000)
        self.refuses("16384 columns", "rooms", "route", wide, *TRIP)
        route = ("route", self.save("room.wkt", ROOM), "--queries")
        self.refuses("1000000 queries", *route, self.save("q", "1 1 2 2\n" * 1_000_001), mib=600)
        self.assertEqual(len(self.answers(*route, self.save("q", "1;1;2;2" + ";" * 20_000_000))), 1)

    def test_a_line_of_a_script(self):
        self.refuses("64 MiB", *self.replay("#" * (64 * MIB + 1)), mib=512)
        edits = {"op": "edit", "edits": [{"op": "edit", "edits": []}] * 200_000}
        self.assertEqual(self.answers(*self.replay(json.dumps(edits))), [])

    def test_the_queue(self):
        request = '{"op":"request","id":1,"from":[2,5],"to":[18,5]}\n'
        updates = self.answers(*self.replay(request * 70_000 + '{"op":"tick"}\n{"op":"reset"}'))
        finals = [update["status"] for update in updates if update["final"]]
        self.assertEqual((len(finals), finals.count("busy")), (70_000, 70_000 - 65_536))

    def test_a_large_map_within_the_limits_needs_memory_in_proportion(self):
        solid = self.save("solid.tmx", tmx(tiles(2048, [[1], [1]]), 2048))
        self.assertEqual(self.answers("route", solid, *TRIP, "--json")[0]["status"], "start_blocked")

    def test_memory_follows_the_merged_shapes_and_not_the_cells(self):
        ledge = tileset("<object width='16' height='8'/>")
        for side, content in [(8192, tiles(8192, [[1], [1]])), (1500, ledge + tiles(1500, [[1], [1]]))]:
            path = self.save("large.tmx", tmx(content, side))
            (answer,) = self.answers("route", path, *TRIP, "--json", mib=64)
            self.assertEqual(answer["status"], "start_blocked")


if __name__ == "__main__":
    unittest.main()
