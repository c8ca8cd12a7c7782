"""The co-citation network as a NetworkX graph, beside metaknowledge: CPU seconds and peak memory.

    python -m benchmarks.cocitation --peer PYTHON [--copies N]

metaknowledge is GPL, so it is no dependency: install it in an environment of its own, and give that one's Python. Both
read bibliometrix's management collection as Web of Science text. Each further copy has other authors and DOIs.
"""

import csv
import gzip
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import DATA, command_line, compile_package

_TAGS = ("PT", "AU", "TI", "SO", "J9", "DT", "CR", "TC", "PY", "VL", "BP", "DI", "UT")
_USAGE = "; import resource; u = resource.getrusage(0); print(u.ru_utime + u.ru_stime, u.ru_maxrss / 1024, size)"
_PEER = """import collections, collections.abc, sys
vars(collections).update({name: getattr(collections.abc, name) for name in collections.abc.__all__})  # for Python 3.10
import metaknowledge
metaknowledge.VERBOSE_MODE = False
size = metaknowledge.RecordCollection(sys.argv[1]).networkCoCitation().number_of_edges()"""
_BUILD = "import kg, sys; size = kg.build(sys.argv[1], sys.argv[2], jobs=1).summary.papers"
_NETWORK = "import kg, sys; size = kg.open(sys.argv[1]).to_networkx('cocitation').number_of_edges()"


def write_corpus(file: Path, copies: int) -> None:
    with gzip.open(DATA / "citations/management/management.tsv.gz", "rt", encoding="utf-8") as stream:
        csv.field_size_limit(2**24)
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    lines = ["FN Clarivate Analytics Web of Science", "VR 1.0"]
    for copy in range(copies):
        for row in rows:
            for tag in (tag for tag in _TAGS if row[tag]):
                values = re.split(r";(?!2-)", row[tag]) if tag in ("AU", "CR") else [row[tag]]
                lines.append(f"{tag} " + "\n   ".join(_disguised(tag, value, copy) for value in values))
            lines += ["ER", ""]
    file.write_text("\n".join([*lines, "EF"]), encoding="utf-8")


def _disguised(tag: str, value: str, copy: int) -> str:
    if not copy or tag in ("PT", "DT", "TC", "SO", "J9", "VL", "BP"):
        return value
    # Other years keep the copies' references apart, however alike their authors' names are.
    value = re.sub(r"(?:^|(?<=, ))(19|20)\d\d(?=,|$)", lambda year: str(int(year[0]) - 100 * copy), value, count=1)
    value = re.sub(r"\b10\.(\d{4})", rf"10.{copy}\1", value)
    return {"AU": "QZX"[copy % 3] * copy + value, "TI": f"{value} {copy}", "UT": f"{value}{copy}"}.get(tag, value)


def measure(python: str, script: str, *arguments: object) -> tuple[float, float, int]:
    command = [python, "-c", script + _USAGE, *map(str, arguments)]
    seconds, megabytes, size = subprocess.run(command, capture_output=True, check=True).stdout.split()[-3:]
    return float(seconds), float(megabytes), int(size)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--peer", metavar="PYTHON", help="a Python that has metaknowledge")
    parser.add_argument("--copies", type=int, default=4, help="of 898 records and 62,000 references; up to 5")
    arguments = parser.parse_args()
    if not arguments.peer:
        print("Give --peer, a Python that has metaknowledge.")
        return
    compile_package()
    with tempfile.TemporaryDirectory() as folder:
        file, graph = Path(folder, "savedrecs.txt"), Path(folder, "papers.kg")
        write_corpus(file, arguments.copies)
        peer = measure(arguments.peer, _PEER, file)
        runs = {
            "metaknowledge, from the file": peer,
            "paperkg build": measure(sys.executable, _BUILD, file, graph),
            "paperkg network, the first time": measure(sys.executable, _NETWORK, graph),
            "paperkg network, again": measure(sys.executable, _NETWORK, graph),
        }
    for name, (seconds, megabytes, size) in runs.items():
        ratios = f"{seconds:.1f} s ({seconds / peer[0]:.2f}), {megabytes:,.0f} MB ({megabytes / peer[1]:.2f})"
        print(f"{name}: {ratios}, {size:,} {'papers' if 'build' in name else 'edges'}")


if __name__ == "__main__":
    main()
