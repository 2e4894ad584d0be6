import csv
import itertools
import json
import re

import numpy as np
import pytest
import torch
from PIL import Image
from playwright.sync_api import expect

from benchmarks.direct import direct_solve
from nineweights.figures.conduction_steps import NETWORKS
from precompute.conduction.network import predict
from precompute.conduction.tiles import fresh_tiles, from_pixel_rows
from precompute.networks.graph import count_weights
from precompute.networks.replay import node_outputs
from tests.pictures.specimens import blobs, photograph
from tests.support.courses import build, copy_built_in, lay_out
from tests.support.prose import quotes
from tests.support.reader import Figure


@pytest.fixture
def figure(open_figure):
    return open_figure("conductivity")


@pytest.fixture
def data(table):
    return table("conductivity")


def shown_tile(figure):
    return figure.pixels('[data-panel="tile"] .raster')[..., 0] > 127


def pair(read, source, suffix=""):
    return [read(f"{source}-k{axis}{suffix}") for axis in ("xx", "yy")]


def stored_tile(data, number):
    return from_pixel_rows(data["tiles"][number - 1]["pixels"])


@pytest.mark.parametrize(("network", "number"), [("all", 14), ("horizontal", 3), ("rotated", 28)])
def test_every_move_shows_what_torch_and_a_direct_solve_give(figure, data, network, number):
    figure.set(network=network, tile=1)
    figure.set(tile=number)
    light = stored_tile(data, number)
    figure.set(right=7, down=30)
    light = np.roll(light, (30, 7), (0, 1))
    moves = {"turn": lambda tile: np.rot90(tile, -1), "mirror": np.fliplr}
    for move in ["turn", "turn", "mirror", "turn", "turn", "turn", "mirror", "turn"]:
        figure.click(move)
        light = moves[move](light)
        assert np.array_equal(shown_tile(figure), light)
        expected = predict(data["networks"][network], light[None], 1, 10)[0]
        assert pair(figure.exact, "network") == pytest.approx(expected, rel=1e-9)
        assert pair(figure.exact, "solver") == pytest.approx(direct_solve(light)[0].diagonal(), rel=1e-6)
        ours, solvers, errors = (np.array(pair(figure.number, by)) for by in ("network", "solver", "error"))
        assert ours == pytest.approx(expected, abs=5e-4)
        assert errors == pytest.approx(100 * (ours / solvers - 1), abs=0.0501)
    figure.click("restore")
    assert np.array_equal(shown_tile(figure), stored_tile(data, number))


def test_dragging_and_keys_shift_the_tile_and_change_no_answer(figure):
    light, answers = shown_tile(figure), pair(figure.exact, "network")
    figure.point("tile", 20, 4)
    figure.page.mouse.down()
    figure.point("tile", 17, 13)
    figure.page.mouse.up()
    assert np.array_equal(shown_tile(figure), np.roll(light, (-3, 9), (0, 1)))
    for key in ("ArrowLeft", "Shift+ArrowDown"):
        figure.panel("tile").press(key)
    assert np.array_equal(shown_tile(figure), np.roll(light, (2, 8), (0, 1)))
    assert pair(figure.exact, "network") == pytest.approx(answers, rel=1e-12)
    assert figure.control("right").input_value() == "8"


def test_what_the_last_move_changed_is_marked(figure):
    def marks():
        return pair(figure.text, "network", "-change") + pair(figure.text, "solver", "-change")

    def as_earlier():
        return [f"was {shown}" for shown in pair(figure.text, "network") + pair(figure.text, "solver")]

    figure.set(tile=8)
    assert marks() == [""] * 4
    earlier = as_earlier()
    figure.click("turn")
    assert marks() == earlier
    figure.set(down=5)
    assert marks() == ["unchanged"] * 4
    earlier = as_earlier()
    figure.click("mirror")
    assert marks() == [*earlier[:2], "unchanged", "unchanged"]


def test_the_first_layer_and_the_bounds_are_those_of_the_tile_shown(figure, data):
    figure.set(network="rotated", right=3)
    light = shown_tile(figure)
    maps = node_outputs(data["networks"]["rotated"], torch.tensor(2.0 * light - 1)[None, None])[2][0].numpy()
    assert figure.numbers("map-mean") == pytest.approx(maps.mean((1, 2)), abs=5e-4)
    for number, expected in enumerate(maps, 1):
        red, _, blue, _ = figure.pixels(f'[aria-label="Feature map {number}"] .raster').transpose(2, 0, 1)
        clear = np.abs(expected) > 0.05 * maps.max()
        assert np.array_equal((red > blue)[clear], (expected > 0)[clear])
    k = np.where(light, 10, 1)
    assert [figure.exact("lower"), figure.exact("upper")] == pytest.approx([1 / np.mean(1 / k), k.mean()])


def test_the_rows_mean_errors_and_the_plot_follow_the_network(figure, data):
    def plotted(magnify):
        figure.set(magnify=magnify)
        places = figure.root.locator(".plot svg:has(> .dot:not(.chosen))").evaluate_all(
            "dots => dots.map((dot) => ['x', 'y'].map((axis) => parseFloat(dot.getAttribute(axis))))"
        )
        across, down = np.transpose(places)
        return across, 100 - down

    for network in NETWORKS:
        figure.set(network=network)
        ours = predict(
            data["networks"][network], np.stack([stored_tile(data, n + 1) for n in range(30)]), 1, 10
        )
        solvers = np.array([tile["solver"] for tile in data["tiles"]])
        means = [figure.exact(f"mean-{row}") for row in ("long-x", "round", "long-y")]
        assert means == pytest.approx(np.abs(ours / solvers - 1).reshape(3, -1).mean(1), abs=1e-6)
        across, up = plotted(magnify=False)
        assert np.corrcoef(np.r_[across, up], np.log([solvers, ours]).ravel())[0, 1] > 0.999999
        _, up = plotted(magnify=True)
        assert np.corrcoef(up, (ours / solvers).ravel())[0, 1] > 0.9999


def downloaded_rows(figure):
    figure.root.locator("summary").click()
    with figure.page.expect_download() as download:
        figure.root.locator("a[download]").click()
    return list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))


def test_the_table_and_its_download_hold_every_tile(figure, data):
    rows = downloaded_rows(figure)
    shown = figure.root.locator(".conductivity-table tbody tr").all_inner_texts()
    for row, line, tile in zip(rows, shown, data["tiles"], strict=True):
        answers = {"solver": tile["solver"], **tile["networks"]}
        assert (float(row["share"]), float(row["elongation"])) == (tile["share"], tile["elongation"])
        assert {by: [float(row[f"{by}_kxx"]), float(row[f"{by}_kyy"])] for by in answers} == answers
        numbers = [float(cell) for cell in line.split("\t")[4:]]
        assert numbers == pytest.approx(list(itertools.chain(*answers.values())), abs=5.01e-4)


def test_the_prose_quotes_the_networks_errors(figure, data):
    tiles = fresh_tiles(0)
    exact = np.array([direct_solve(light)[0].diagonal() for light in tiles.light])
    errors = {
        name: np.abs(predict(data["networks"][name], tiles.light, 1, 10) / exact - 1) for name in NETWORKS
    }
    long_x, long_y = (
        {name: errors[name][kept].mean() for name in NETWORKS}
        for kept in (tiles.stretch >= 2, tiles.stretch <= 0.5)
    )
    weights = count_weights(data["networks"]["all"])
    assert weights <= 10_000
    prose = figure.page.locator("main").inner_text()
    for error in (*long_x.values(), *long_y.values()):
        assert quotes(prose, "{:.2f}\u00a0%", 100 * error)
    assert f"{weights:,} weights" in prose
    assert quotes(prose, "network is off by {:.1f}\u00a0%", 100 * errors["all"].mean())
    k = np.where(tiles.light, 10, 1)
    between_bounds = np.sqrt(k.mean((1, 2)) / (1 / k).mean((1, 2)))[:, None]
    midway = np.abs(between_bounds / exact - 1).mean()
    assert quotes(prose, "bounds is off by {:.1f}\u00a0%", 100 * midway)
    bars = Figure(figure.page, "conductivity-baselines")
    assert bars.number("baseline-bounds") == pytest.approx(100 * midway, abs=0.051)
    assert bars.number("baseline-network") == pytest.approx(100 * errors["all"].mean(), abs=0.051)
    bars.set(unfamiliar=True)
    assert bars.exact("baseline-strips") == data["baselines"]["strips"]["unfamiliar"]["mean"]


def test_the_figure_opens_on_a_failure_that_the_exercises_turn_cures(figure):
    def error():
        return np.abs(pair(figure.number, "error")).max()

    assert error() > 4
    heights = figure.root.locator(".plot svg:has(> .dot.chosen)").evaluate_all(
        "dots => dots.map((dot) => parseFloat(dot.getAttribute('y')))"
    )
    assert np.abs(np.array(heights) - 50).max() > 10, "the plot must show the failure, too"
    upright, turned = [], []
    for number in range(21, 31):
        figure.set(tile=number)
        upright.append(error())
        figure.click("turn")
        turned.append(error())
    assert sum(turned) < sum(upright) / 2


def test_only_a_turn_solves_the_task(figure):
    assert not figure.solves("familiar-ground")
    figure.set(tile=24)
    figure.click("mirror")
    assert not figure.solves("familiar-ground")
    figure.click("turn")
    assert figure.solves("familiar-ground")


def test_a_phone_shows_the_tile_and_the_answers_under_every_tab(open_figure):
    figure = open_figure("conductivity", width=360, has_touch=True)
    for tab, slot in {"Maps": "maps", "Tiles": "picker", "Plot": "scatter"}.items():
        figure.root.get_by_role("radio", name=tab, exact=True).check()
        for name in ("tile", "answers", slot):
            expect(figure.root.locator(f'[data-slot="{name}"]')).to_be_visible()


@pytest.mark.parametrize(("kind", "axis"), [("parallel", 0), ("series", 1)])
def test_the_layers_conduct_what_a_direct_solve_gives_and_their_sums_add_up(open_figure, kind, axis):
    figure = open_figure("conductivity", f"{kind}-layers")
    for per_cent in (0, 37, 50, 100):
        figure.set(fraction=per_cent)
        rows = np.tile(np.arange(100)[:, None] < per_cent, 4)
        assert figure.exact(kind) == pytest.approx(direct_solve(rows)[0][axis, axis])
        terms = figure.number("term-light") + figure.number("term-dark")
        assert figure.number(kind) == pytest.approx(terms if kind == "parallel" else 1 / terms, abs=0.0051)


def test_the_pair_and_the_bounds_show_the_solvers_values(open_figure, data):
    pair_figure = open_figure("conductivity", "two-materials")
    across, down = direct_solve(stored_tile(data, 6))[0].diagonal()
    assert pair_figure.numbers("pair") == pytest.approx([across, down], abs=0.0051)
    assert across > down
    bounds = Figure(pair_figure.page, "wiener-bounds")
    for k in (down, across):
        bounds.click("turn")
        dot = bounds.root.locator("svg:has(> .dot.chosen)").last
        assert bounds.exact("bounded") == pytest.approx(k, rel=1e-6)
        assert float(dot.get_attribute("y")[:-1]) == pytest.approx(100 - 100 * np.log10(k), abs=0.01)


def test_the_wallpaper_repeats_the_shifted_tile(open_figure, data):
    figure = open_figure("conductivity", "tile-wallpaper")
    figure.set(right=5, down=27)
    tile = np.roll(stored_tile(data, 14), (27, 5), (0, 1))
    assert np.array_equal(figure.pixels(".raster")[..., 0] > 127, np.pad(tile, ((8, 8), (40, 40)), "wrap"))


def test_the_pipeline_shows_torchs_means_and_answers(open_figure, data):
    figure = open_figure("conductivity", "conductivity-pipeline")
    light, graph = stored_tile(data, 6), data["networks"]["all"]
    before_mean = [node["op"] for node in graph["nodes"]].index("mean") - 1
    maps = node_outputs(graph, torch.tensor(2.0 * light - 1)[None, None])[before_mean][0].numpy()
    assert figure.numbers("last-mean") == pytest.approx(maps[:4].mean((1, 2)), abs=0.0051)
    assert pair(figure.exact, "answer") == pytest.approx(predict(graph, light[None], 1, 10)[0])


def test_a_micrograph_is_offered_beside_its_original_in_any_units(tmp_path, visit):
    course = copy_built_in(tmp_path, ["conductivity"], k_dark=2e-5, k_light=1e-6, effort=0.01)
    (course / "content/micrographs").mkdir(exist_ok=True)
    Image.fromarray(fresh_tiles(0).light[0].repeat(4, 0).repeat(4, 1)).save(
        course / "content/micrographs/a.png"
    )
    Image.fromarray(photograph(blobs(0.4, 3, (32, 32)), noise=4)).save(course / "content/micrographs/b.png")
    title = '=SUM(1,"<b>")'
    settings = (course / "content/course.toml").read_text(encoding="utf-8")
    lay_out(course, {"content/course.toml": f"{settings}\n[micrographs.'a.png']\ntitle = '{title}'\n"})
    site = build(course)
    figure = Figure(visit(site / "conductivity.html"), "conductivity")
    figure.set(tile=31)
    expect(figure.root.locator("label:has(:checked[name=tile]) .raster")).to_have_count(2)
    expect(figure.root.locator(".conductivity-picker b").nth(-2)).to_have_text(title)
    light = shown_tile(figure)
    graph = json.loads((site / "data/conductivity.json").read_bytes())["networks"]["horizontal"]
    np.testing.assert_allclose(pair(figure.exact, "network"), predict(graph, light[None], 2e-5, 1e-6)[0])
    np.testing.assert_allclose(
        pair(figure.exact, "solver"), direct_solve(light, 2e-5, 1e-6)[0].diagonal(), 1e-6
    )
    assert downloaded_rows(figure)[30]["kind"] == f"'{title}"

    *masks, grey = json.loads((site / "data/conductivity.json").read_bytes())["micrographs"]
    figure.set(tile=31 + len(masks))
    origin = figure.root.locator("[data-origin]")
    expect(origin).to_contain_text("kxx")
    least, most = map(float, re.search(r"fraction (\S+) to (\S+),", origin.inner_text()).groups())
    assert least <= grey["ranges"]["share"][0] < grey["ranges"]["share"][1] <= most < least + 0.2
    figure.page.set_viewport_size({"width": 360, "height": 800})
    expect(origin).to_be_visible()
    expect(figure.root.locator(".conductivity-output .remark:visible")).to_have_count(1)
