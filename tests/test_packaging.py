import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parent.parent


def test_the_wheel_holds_one_package_that_does_the_main_job(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site é"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert {entry.name.partition("-")[0] for entry in site.iterdir()} == {"kg", "paperkg"}
    assert (site / "kg" / "py.typed").is_file()

    job = """
import kg, kg.assets, kg.demo
graph = kg.build(kg.demo.LISTINGS[2024], "g.kg")
graph.view(output="page.html")
print(kg.assets.VIZ.parent.name, len(graph.query("who-introduced", {"method": "LoRA"})) > 0)
"""
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-c", job], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout.split() == ["_assets", "True"], done.stderr
