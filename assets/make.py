"""Makes the pictures of the README and the docs: python assets/make.py"""

from pathlib import Path

import smoviz

HERE = Path(__file__).parent


def main() -> None:
    moons = smoviz.datasets.example("moons")  # what smoviz.explore() opens with
    trace = smoviz.solve(*moons.make(), **moons.options)
    race = smoviz.compare()
    for path in (
        trace.save(HERE / "explorer.gif", frames=22, fps=1.25, scale=1.5),
        trace.save(HERE / "explorer.png", step=len(trace) // 4),
        trace.save(HERE / "strip.png", steps=[1, 8, -1], panels=["margin"], scale=1),
        race.save(HERE / "race.png", step=min(map(len, race.traces)) // 2),
    ):
        print(f"{path.name}: {path.stat().st_size // 1000:,} kB")


if __name__ == "__main__":
    main()
