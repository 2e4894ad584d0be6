import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.direct import direct_solve
from precompute.conduction.solved import solved_tiles
from precompute.conduction.tiles import (
    ROWS,
    display_tiles,
    fresh_tiles,
    from_pixel_rows,
    random_stream,
    random_tiles,
)
from precompute.conduction.unfamiliar import unfamiliar_tiles


def boundaries(light, axis):
    return light != np.roll(light, 1, axis)


@given(st.integers(0, 2**40))
def test_shares_and_stretches_keep_to_their_ranges(seed):
    tiles = random_tiles(random_stream("training", seed), 20)
    assert tiles.light.shape == (20, 32, 32)
    assert np.abs(tiles.light.mean((1, 2)) - 0.5).max() <= 0.3
    assert np.abs(np.log(tiles.stretch)).max() <= np.log(4)


def test_tiles_have_no_seam():
    for axis in (1, 2):
        per_line = boundaries(fresh_tiles(0).light, axis).mean((0, 3 - axis))
        assert per_line[0] == pytest.approx(per_line[1:].mean(), rel=0.1)


def test_stretch_is_the_ratio_of_mean_chord_lengths():
    for stretch in (0.4, 1, 2.5):
        light = random_tiles(random_stream("tuning", 0), 200, (stretch, stretch)).light
        assert boundaries(light, 1).sum() / boundaries(light, 2).sum() == pytest.approx(stretch, rel=0.1)


def test_no_tile_is_in_two_streams():
    batches = [
        fresh_tiles(seed, stream).light for seed in (0, 1) for stream in ("training", "tuning", "fresh")
    ]
    tiles = np.vstack(batches + [row.light for row in display_tiles(0).values()])
    assert len({tile.tobytes() for tile in tiles}) == 6030


def test_the_stored_test_tiles_agree_with_a_direct_solve():
    tiles = solved_tiles(0, 2e-6, 1e-7)
    assert [tile["row"] for tile in tiles] == [row for row in ROWS for _ in range(10)]
    for tile in tiles:
        light = from_pixel_rows(tile["pixels"])
        assert tile["share"] == light.mean()
        assert tile["elongation"] == 1 if tile["row"] == "round" else 2 <= tile["elongation"] <= 4
        np.testing.assert_allclose(tile["solver"], direct_solve(light, 2e-6, 1e-7)[0].diagonal(), rtol=1e-6)


def test_unfamiliar_families_are_repeatable_and_apart_from_those_for_tuning():
    families, again, tuning = unfamiliar_tiles(0), unfamiliar_tiles(0), unfamiliar_tiles(0, "tuning")
    for name, light in families.items():
        assert light.shape == (40, 32, 32) and light.dtype == bool
        assert np.array_equal(light, again[name]) and not np.array_equal(light, tuning[name])
    assert all(boundaries(tile, 0).any() != boundaries(tile, 1).any() for tile in families["laminates"])
    assert (families["checkerboards"].mean((1, 2)) == 0.5).all()
