from itertools import combinations

import numpy as np
import pytest

from kg.explorer.maps import palettes

# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab(colour, vision):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(VISIONS[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_colours_stay_apart_for_the_colour_blind(theme, vision):
    palette = palettes()[theme]
    seen = [lab(colour, vision) for colour in [*palette["groups"], palette["muted"]]]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 14
    steps = np.diff([lab(colour, vision)[0] for colour in palette["years"]])
    assert (steps > 0).all() or (steps < 0).all()
