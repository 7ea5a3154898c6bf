"""Colours and type sizes. Nothing here touches rcParams, and every colour comes with a shape or a label."""

DARK: dict[str, str] = {}  # what each colour becomes on a dark page


def _colour(light: str, dark: str) -> str:
    DARK[light] = dark
    return light


PAPER = _colour("#ffffff", "#111111")
INK = _colour("#1f2933", "#e8ecf1")
MUTED = _colour("#5b6776", "#a3aebc")
FAINT = _colour("#c9d1db", "#4a535f")
WASH = _colour("#eff2f6", "#23282f")
PAIR = _colour("#5b2bb5", "#bfa1ff")
PAIR_WASH = _colour("#ece5fa", "#33284d")
BAD = _colour("#cf1a5b", "#ff6f9f")
BAD_WASH = _colour("#fbe7ee", "#3d1a27")
GOOD = _colour("#00795a", "#4fd1a5")
GOOD_WASH = _colour("#dcf3ea", "#14352b")

# Each class has a marker, a colour, a tint for its side of the boundary, and a deeper one beyond its margin.
CLASS_MARKERS = ("D", "o", "^", "s", "v", "P", "X", "*", "<", "p")
CLASS_COLOURS, CLASS_TINTS, CLASS_DEEP_TINTS = zip(
    *(
        (_colour(light, dark), _colour(tint, dark_tint), _colour(deep, dark_deep))
        for light, dark, tint, dark_tint, deep, dark_deep in (
            ("#d97e00", "#ffb040", "#fff6e8", "#261e11", "#fbe5c1", "#40300f"),
            ("#0072b2", "#5cb8f5", "#ecf4fb", "#121f2a", "#cfe4f4", "#143349"),
            ("#00916a", "#3fd6a8", "#eaf7f2", "#11241e", "#c9ebde", "#133c30"),
            ("#b5569a", "#ec9ad4", "#f9eff6", "#281a24", "#f0d5e8", "#44253b"),
            ("#c43d1b", "#ff8663", "#fcefeb", "#2a1712", "#f6d3c9", "#482116"),
            ("#55606e", "#b7c1ce", "#f1f2f4", "#1d1f23", "#dadde2", "#31363d"),
            ("#857800", "#d9cb3c", "#f8f7e4", "#22210f", "#ebe7b4", "#3a370f"),
            ("#4a4ac4", "#9c9cff", "#efeffb", "#19192d", "#d6d6f5", "#28284f"),
            ("#008a9e", "#45d4e8", "#e7f7f9", "#0f2327", "#c2eaf0", "#103a41"),
            ("#80512a", "#cf9f78", "#f6f0eb", "#231b15", "#e6d7ca", "#3a2b1f"),
        )
    ),
    strict=True,
)

FONT = "DejaVu Sans"  # ships with matplotlib
TITLE_SIZE, TEXT_SIZE, SMALL_SIZE = 12.5, 11.0, 10.5
DPI = 72  # so that a point is a pixel
CROWD = 1000  # points


def opacity(points: int) -> float:
    """In a crowd, one class must show through the other."""
    return 1.0 if points <= 3 * CROWD else 0.45


def marker_size(points: int) -> float:
    """Smaller marks for bigger crowds."""
    return min(8.0, max(2.0, 17 / max(points, 1) ** 0.25))
