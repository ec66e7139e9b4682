"""usage: check_exports.py NM LIBRARY. It must export the header's functions, and nothing else."""

import re
import subprocess
import sys
from pathlib import Path

nm, library = sys.argv[1:]
header = Path(__file__).resolve().parents[3] / "worker/include/tusk/c_api.h"
declared = set(re.findall(r"^TUSK_API [^(]*?(\w+)\(", header.read_text(), re.MULTILINE))
listing = subprocess.check_output([nm, "--dynamic", "--defined-only", library], text=True)
exported = {line.split()[-1] for line in listing.splitlines()}
if not declared or exported != declared:
    sys.exit(f"missing: {sorted(declared - exported)}\nextra: {sorted(exported - declared)[:20]}")
print(f"{len(exported)} functions")
