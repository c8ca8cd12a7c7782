"""Runs every benchmark, each in a process of its own: `python -m benchmarks`."""

import pkgutil
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name not in ("__main__", "common"):
            print(f"\n== {module.name}", flush=True)
            subprocess.run([sys.executable, "-m", f"benchmarks.{module.name}"], check=True)
