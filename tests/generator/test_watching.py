"""The preview keeps noticing saves, whatever happens to the folders."""

import shutil

from watchfiles import Change

from nineweights.commands import serve
from tests.support.courses import lay_out


def test_the_watch_begins_again_when_its_folder_is_replaced(tmp_path, monkeypatch):
    content = lay_out(tmp_path, {}) / "content"
    watches = []

    def watch(*folders, **_):
        watches.append(folders)
        yield set()
        yield {(Change.deleted, str(content))}

    monkeypatch.setattr(serve.watchfiles, "watch", watch)
    saves = serve._saves(tmp_path)
    next(saves), next(saves)
    assert watches == [(content,), (content,)]


def test_losing_every_folder_is_a_change_and_so_is_getting_one_back(tmp_path):
    saves = serve._saves(lay_out(tmp_path, {}))
    assert next(saves) is None
    shutil.rmtree(tmp_path / "content")
    assert next(saves) is None
    assert "no course" in serve._build(tmp_path)
    lay_out(tmp_path, {"content/one.md": "# T"})
    assert next(saves) is None
    assert "one.html" in serve._build(tmp_path)
