"""The numbers in Octave's own text format, which its `save` writes unless it is told otherwise."""

import re

import numpy as np

from ...arrays import Floats
from ..limits import reporting_damage


def is_octave_text(content: bytes) -> bool:
    return re.match(rb"(#.*\n)?# name: .*\n# type: ", content) is not None


def octave_variables(text: str) -> dict[str, Floats]:
    """Real scalars and matrices. A struct's fields are written as variables are, and so are read as variables."""
    variables: dict[str, Floats] = {}
    with reporting_damage("Octave file"):
        for block in re.split(r"(?m)^# name: ", text)[1:]:
            name, kind, *lines = [line.strip() for line in block.splitlines()]
            if re.fullmatch(r"# type: (global )?(float )?(scalar|matrix)", kind):
                rows = [line.replace("NA", "NaN").split() for line in lines if line and not line.startswith("#")]
                if not lines[0].startswith("# ndims"):
                    variables[name] = np.array(rows, float)
    return variables
