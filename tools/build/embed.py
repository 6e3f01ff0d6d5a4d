"""Write a text file as a C string that is named after the file: embed.py INPUT OUTPUT."""

import re
import sys
from pathlib import Path


def main(source: Path, header: Path) -> None:
    name = re.sub(r"\W", "_", source.name)
    lines = source.read_bytes().splitlines(keepends=True)
    literals = ['"' + "".join(f"\\{byte:03o}" for byte in line) + '"' for line in lines]
    header.write_text(f"static const char {name}[] =\n" + "\n".join(literals) + ";\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
