"""The README shows what the examples really are and do."""

import re
import subprocess
import unittest

from command import ROOT, TUSK, CommandTest

README = (ROOT / "README.md").read_text("utf-8")


def run(program, *args):
    command = [TUSK.with_name(program), *args]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Readme(CommandTest):
    def test_shows_the_first_program_whole(self):
        self.assertIn("```cpp\n" + (ROOT / "examples/first_path.cc").read_text() + "```", README)

    def test_the_first_program_finds_its_path(self):
        lines = run("first_path_example").splitlines()
        self.assertRegex(lines[0], r"^found, 17\.0\d* long$")
        self.assertEqual([lines[1], lines[-1]], ["2,5", "18,5"])

    def test_the_guide_quotes_its_program(self):
        program = " ".join((ROOT / "examples/game_loop.cc").read_text().split())
        blocks = re.findall(r"(?s)```cpp\n(.*?)```", (ROOT / "docs/guide.md").read_text("utf-8"))
        self.assertGreater(len(blocks), 5)
        for block in blocks:
            self.assertIn(" ".join(block.split()), program)

    def test_the_guides_wolf_waits_for_the_door_and_the_pack_follows(self):
        words = [line.split()[0] for line in run("game_loop_example").splitlines()]
        self.assertEqual(words, ["found", "as_close_as_it_gets"] + ["arrived"] * 7 + ["idle"] * 7)

    def test_the_zones_mobs_do_all_that_it_says(self):
        log = run("zone_server_example")
        for deed in ["wanders", "chases", "flees", "takes the stairs"]:
            self.assertRegex(log, rf"mob \d+ {deed}")

    def test_the_levels_mobs_do_all_that_it_says(self):
        log = run("level_server_example", ROOT / "examples/storeys.obj")
        for deed in ["wanders", "chases", "flees", "reaches storey 1"]:
            self.assertRegex(log, rf"mob \d+ {deed}")
        for storey in range(3):
            self.assertIn(f"the player stops on storey {storey}", log)

    def test_the_demo_routes_everyone_and_draws_them(self):
        picture = self.folder / "town.svg"
        self.assertEqual(run("tusk_demo", ROOT / "examples/town.geojson", picture).count("found:"), 5)
        self.assertIn("giant", picture.read_text())

    def test_links_lead_to_files_and_headings_and_every_page_is_listed(self):
        pages = sorted((ROOT / "docs").glob("*.md"))
        for page in [ROOT / "README.md", *pages]:
            prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
            for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)", prose):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name} links to {name}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page.name} links to {name}#{anchor}")
        self.assertEqual([page.name for page in pages if f"(docs/{page.name})" not in README], [])


if __name__ == "__main__":
    unittest.main()
