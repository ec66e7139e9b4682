"""`tusk stars` and `tusk rooms`."""

import unittest
from xml.etree import ElementTree

from command import ROOT, CommandTest

CLUSTER = ROOT / "examples/cluster.csv"
KEEP = ROOT / "examples/keep.csv"
ACROSS = ("--from", "anvil", "--to", "12", "--jump", "6")


class Stars(CommandTest):
    def test_a_packed_catalog_routes_as_its_csv_does(self):
        packed = self.folder / "cluster.stars"
        self.tusk("stars", "pack", CLUSTER, packed)
        for catalog in (CLUSTER, packed):
            (answer,) = self.json_lines("stars", "route", catalog, *ACROSS, "--json")
            self.assertEqual(list(answer), ["status", "length", "cost", "stops", "micros"])
            self.assertEqual(answer["stops"], ["1", "2", "4", "6", "8", "10", "12"])
        self.save(packed.name, packed.read_bytes()[:-1])
        self.assert_refused("damaged", "stars", "route", packed, *ACROSS)

    def test_every_query_gets_a_line(self):
        queries = self.save("q.tsv", "# from to\n1\tLone Spark\n1\tNowhere\n\n1 1 0\n")
        lone, unknown, stay = self.json_lines("stars", "route", CLUSTER, "--queries", queries, "--jump", 6)
        self.assertEqual((lone["status"], lone["closest"]), ("unreachable", "8"))
        self.assertEqual(unknown["status"], "invalid")
        self.assertIn("Nowhere", unknown["reason"])
        self.assertEqual((stay["stops"], stay["length"]), (["1"], 0))

    def test_a_header_settles_the_order_and_the_separator_of_queries(self):
        for text in ["from,to\nLone Spark,Kiln\n", "Note;To;From\na, b;Kiln;Lone Spark\n"]:
            queries = self.save("q.csv", text)
            (answer,) = self.json_lines("stars", "route", CLUSTER, "--queries", queries, "--jump", 20)
            self.assertEqual(answer["stops"], ["11", "10"])

    def test_columns_are_named_by_flags_and_names_stay_text_in_a_picture(self):
        catalog = self.save("c.csv", "key,label,a,b,c\n1,<b>&,0,0,0\n2,,3,4,0\n")
        trip = ("stars", "route", catalog, "--from", 1, "--to", 2, "--jump", 5)
        self.assert_refused("--id-column", *trip)
        flags = [f"--{a}-column={b}" for a, b in zip(("id", "name", *"xyz"), ("key", "label", *"abc"))]
        lines = self.tusk(*trip, *flags, "--svg", self.folder / "c.svg").stdout.splitlines()
        self.assertRegex(lines[0], r"^found: length 5, 1 jump, in [\d.]+ ms$")
        self.assertEqual(lines[1:], ["  1  <b>&", "  2"])
        self.assertIn("<b>&", "".join(ElementTree.parse(self.folder / "c.svg").getroot().itertext()))

    def test_a_galaxy_is_the_same_by_either_way(self):
        direct, table, packed = (self.folder / name for name in ("a.stars", "b.csv", "b.stars"))
        for out in (direct, table):
            self.tusk("stars", "generate", out, "--stars", 3000, "--seed", 5)
        self.tusk("stars", "pack", table, packed)
        self.assertEqual(direct.read_bytes(), packed.read_bytes())

    def test_bad_input_is_refused_and_loses_nothing(self):
        out = self.save("out", "precious")
        self.assert_refused("line 2", "stars", "pack", self.save("bad.csv", "id,x,y,z\n1,2\n"), out)
        self.assert_refused("the catalog itself", "stars", "pack", out, out)
        self.assert_refused("from 1 to", "stars", "generate", out, "--stars", 0)
        self.assertEqual(out.read_text(), "precious")
        self.assert_refused("positive", "stars", "route", CLUSTER, *ACROSS[:4], "--jump", 0)
        self.assert_refused("Nowhere", "stars", "route", CLUSTER, "--from", "Nowhere", *ACROSS[2:])


class Rooms(CommandTest):
    TRIP = ("--from", "gate", "--to", "treasury", "--config", KEEP.with_suffix(".toml"))

    def route(self, *args):
        (answer,) = self.json_lines("rooms", "route", KEEP, *self.TRIP, "--json", *args)
        return answer["cost"], answer["exits"]

    def test_profiles_and_rooms_tags_choose_the_exits(self):
        self.assertEqual(self.route(), (3, ["north", "north", "west"]))
        both = ("--profile", "polite", "--profile", "timid")
        self.assertEqual(self.route(*both), (32, ["north", "east", "down", "crawl"]))
        self.assertEqual(self.route(*both, "--rooms", self.save("r.csv", "id,tags\nyard,door\n"))[0], 34)

    def test_bad_input_is_refused(self):
        self.assert_refused("rude", "rooms", "route", KEEP, *self.TRIP, "--profile", "rude")
        self.assert_refused("attic", "rooms", "route", KEEP, "--from", "attic", "--to", "gate")
        shouting = self.save("k.csv", KEEP.read_text().replace("locked", "LOCKED"))
        self.assert_refused("letter case", "rooms", "route", shouting, *self.TRIP, "--profile", "polite")


if __name__ == "__main__":
    unittest.main()
