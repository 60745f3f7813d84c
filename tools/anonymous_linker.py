"""Copies a linker so that no installed debug file belongs to it, as on a machine with none.

usage: anonymous_linker.py LINKER COPY
"""

import re
import subprocess
import sys
from pathlib import Path


def section(path: Path, name: str) -> slice:
    """Where a section is in the file."""
    table = subprocess.run(["readelf", "-SW", path], check=True, capture_output=True, text=True)
    found = re.search(rf"\] {re.escape(name)} +\w+ +\w+ (\w+) (\w+)", table.stdout)
    start, size = (int(number, 16) for number in found.groups()) if found else (0, 0)
    return slice(start, start + size)


def copy(linker: Path, destination: Path) -> None:
    contents = bytearray(linker.read_bytes())
    # These end with the build id and with the debug file's CRC.
    for name in ".note.gnu.build-id", ".gnu_debuglink":
        if end := section(linker, name).stop:
            contents[end - 1] ^= 0xFF
    destination.write_bytes(contents)
    destination.chmod(0o755)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    copy(Path(sys.argv[1]), Path(sys.argv[2]))
