"""usage: check_abi.py CC. The header's fields and constants must be those that abi.txt records."""

import re
import subprocess
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
header = here.parents[2] / "worker/include/tusk/c_api.h"
code = re.sub(r"//.*", "", header.read_text())
declared = set(re.findall(r"(TUSK_\w+) =", code))
for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.DOTALL):
    declared |= {f"{struct} {field}" for field in re.findall(r"(\w+)(?:\[\d+\])?[,;]", body)}

recorded, claims = set(), []
for line in (here / "abi.txt").read_text().splitlines():
    words = line.partition("#")[0].split()
    if len(words) == 2:
        recorded.add(words[0])
        claims.append(f"{words[0]} == {words[1]}")
    elif words:
        struct, field, offset, size = words
        recorded.add(f"{struct} {field}")
        claims.append(f"offsetof({struct}, {field}) == {offset}")
        claims.append(f"sizeof((({struct}*)0)->{field}) == {size}")
if declared != recorded:
    sys.exit(f"gone: {sorted(recorded - declared)}\nnot in abi.txt: {sorted(declared - recorded)}")

program = "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
command = [sys.argv[1], "-xc", "-std=c11", "-fsyntax-only", "-include", header, "-"]
sys.exit(subprocess.run(command, input=program, text=True).returncode)
