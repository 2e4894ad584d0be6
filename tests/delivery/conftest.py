import pytest

from tests.support.courses import build, lay_out
from tests.support.quiz import QUIZ


@pytest.fixture(scope="session")
def quiz_site(tmp_path_factory):
    return build(lay_out(tmp_path_factory.mktemp("quiz"), QUIZ))
