"""`kg report` on about 5,000 papers, beside the build of the same graph: CPU seconds and wall-clock time.

    python -m benchmarks.report [conference] [citations]

`conference` is 5,000 ICML papers with abstracts. `citations` is six disguised copies of bibliometrix's management
collection, with its references, addresses and keywords. The report is the graph's first, so no score is stored yet.
"""

import csv
import gzip
import json
import os
import re
import sys
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.common import DATA, command_line, compile_package, read_corpus, run_kg

PAPERS = 5_000
LIMIT = 20  # seconds


def conference(folder: Path) -> Path:
    papers = islice((paper for paper in read_corpus("icml2020-2025.jsonl.gz") if paper.get("abstract")), PAPERS)
    file = folder / "icml.jsonl"
    file.write_text("".join(json.dumps(paper) + "\n" for paper in papers), encoding="utf-8")
    return file


def citations(folder: Path) -> Path:
    csv.field_size_limit(2**24)
    with gzip.open(DATA / "citations/management/management.tsv.gz", "rt", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    copies = (_disguised(row, copy) for copy in range(6) for row in rows)
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in islice(copies, PAPERS))]
    file = folder / "savedrecs.tsv"
    file.write_text("\n".join(lines), encoding="utf-8")
    return file


def _disguised(row: dict[str, str], copy: int) -> dict[str, str]:
    """Another paper by other people, which cites the same works."""
    if not copy:
        return row
    people = {tag: re.sub(r"(^|; ?)(?=\w)", rf"\g<1>{'QZXJK'[copy - 1] * 2}", row[tag]) for tag in ("AU", "AF")}
    ids = {tag: row[tag] and f"{row[tag]}{copy}" for tag in ("DI", "UT")}
    return row | people | ids | {"TI": f"{row['TI']} PART {copy}", "AB": "", "VL": ""}


def measure(graph: Path, *arguments: object) -> tuple[float, float]:
    before = sum(os.times()[2:4])
    wall = run_kg(graph, *arguments).seconds
    return sum(os.times()[2:4]) - before, wall


def main() -> None:
    corpora = {"conference": conference, "citations": citations}
    parts = command_line(__doc__, corpora).parse_args().parts
    compile_package()
    for name in parts:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            graph, page = folder / "papers.kg", folder / "report.html"
            build, _ = measure(graph, "build", "-j", 1, corpora[name](folder))
            cpu, wall = measure(graph, "report", "-o", page)
            size = re.findall(r"A report on ([\d,]+ papers)", page.read_text(encoding="utf-8"))[0]
            megabytes = page.stat().st_size / 1e6
        print(f"{name}, {size}: {cpu:.1f} CPU s ({cpu / build:.2f} of the build), {wall:.1f} s, {megabytes:.1f} MB")
        if cpu > LIMIT:
            sys.exit(f"The report took over {LIMIT} s.")


if __name__ == "__main__":
    main()
