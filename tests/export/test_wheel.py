import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_carries_all_that_it_needs_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        carried = set(wheel.namelist())
    lessons = {path.name for path in ROOT.glob("notebooks/*.ipynb")}
    assert "00_tour.ipynb" in lessons
    assert {f"smoviz/notebooks/{name}" for name in lessons} | {"smoviz/data/iris.csv"} <= carried
    assert {path.relative_to(ROOT).as_posix() for path in ROOT.glob("smoviz/player/static/*")} <= carried

    code = """
import pathlib, smoviz.cli
smoviz.cli.lab.copy_lessons(pathlib.Path("lessons"))
assert smoviz.cli.main(["export", "iris", "-o", "iris.html", "--frames", "2"]) == 0
print(smoviz.__file__)
"""
    environment = os.environ | {"PYTHONPATH": str(site)}
    assert str(site) in subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True)
    assert {path.name for path in tmp_path.glob("lessons/*")} == lessons
    assert "class PageFrames" in (tmp_path / "iris.html").read_text("utf-8")
