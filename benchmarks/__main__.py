"""Runs every benchmark, each in a process of its own: `python -m benchmarks`."""

import subprocess
import sys

NAMES = ("extraction", "whole_job", "changes", "centrality", "page", "server", "experts", "pdfs", "scale")

if __name__ == "__main__":
    for name in NAMES:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
