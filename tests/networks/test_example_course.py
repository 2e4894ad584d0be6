"""The course that docs/networks.md tells a lecturer to start from."""

import json
import shutil

from tests.support.courses import ROOT, build


def test_the_classifier_learns_its_folders_and_runs_in_the_page(tmp_path):
    course = shutil.copytree(ROOT / "examples/classifier", tmp_path / "course", ignore=lambda *_: ["site"])
    site = build(course)
    network, training = (
        json.loads((site / f"data/{name}.json").read_bytes()) for name in ("structures", "training")
    )
    assert network["is_live"]
    assert network["answer"]["classes"] == ["grains", "lamellae", "needles", "particles"]
    values = {panel["name"]: panel.get("value") for panel in training["panels"]}
    # It names 22 of the 24; guessing would name 6.
    assert values["right"] > values["held_out"] / 2
