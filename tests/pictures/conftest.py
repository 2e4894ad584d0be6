import pytest
import tifffile


@pytest.fixture
def saved(tmp_path):
    """Writes an array, without loss, and returns the file."""

    def save(pixels, name="specimen.tif"):
        tifffile.imwrite(tmp_path / name, pixels.astype("u1") if pixels.dtype == bool else pixels)
        return tmp_path / name

    return save
