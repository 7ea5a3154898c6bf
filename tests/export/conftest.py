import pandas as pd
import pytest

import smoviz


@pytest.fixture
def five():
    return smoviz.solve(*smoviz.datasets.five_points(), kernel="linear")


@pytest.fixture
def moons():
    return smoviz.solve(*smoviz.datasets.moons(40), C=3)


@pytest.fixture
def race():
    return smoviz.compare("five_points", rules={"=$a$ </script>": "second_order", "普拉特": "platt"})


@pytest.fixture
def model():
    return smoviz.multiclass(*smoviz.datasets.blobs(18))


@pytest.fixture
def awkwardly_named():
    X, y = smoviz.datasets.five_points()
    labels = ["$no$" if label < 0 else "</script>" for label in y]
    return smoviz.solve(pd.DataFrame(X, columns=[r"$\bad{$", "<script>"]), labels, kernel="linear")
