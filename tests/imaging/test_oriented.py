import numpy as np
import pytest

from efslp.imaging.oriented import oriented_edges, window_centres, windows


@pytest.mark.parametrize("direction", range(8))
def test_a_ramp_lights_the_one_direction_that_it_rises_in(direction):
    dx, dy = np.round([np.cos(direction * np.pi / 4), np.sin(direction * np.pi / 4)])
    y, x = np.mgrid[-18:18, -20:20]
    edges = oriented_edges((128 + 3 * (dx * x + dy * y)).astype(np.uint8))
    assert edges.shape == (20, 12, 8)
    assert np.flatnonzero(edges[10, 6]).tolist() == [direction]


def test_an_even_ramp_worked_by_hand():
    # Sobel gives 8 for a slope of 1. The energy is a mean over 8 directions: 1, near and far.
    edges = oriented_edges(np.tile(np.arange(250, dtype=np.uint8), (36, 1)))
    assert edges[60, 6, 0] == pytest.approx(np.sqrt(8 / (6 * 1 + 3 * 1 + 3)), abs=1e-3)


def test_brightness_drops_out_and_contrast_nearly_does():
    band = np.random.default_rng(0).integers(0, 60, (36, 80), np.uint8) * 2
    assert np.array_equal(oriented_edges(band), oriented_edges(band + 100))
    assert np.abs(oriented_edges(band) - oriented_edges(band // 2)).max() < 0.02


def test_windows_are_the_runs_of_twelve_columns():
    edges = np.random.default_rng(0).random((15, 12, 8))
    assert np.array_equal(windows(edges), [edges[i : i + 12].ravel() for i in range(4)])
    assert window_centres(3).tolist() == [12, 14, 16]
