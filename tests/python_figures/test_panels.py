"""What controls and panels take, and that the page's own code reads back what they were given."""

import math
import re
import tomllib

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from nineweights import Bars, Control, Lines, Maps, Numbers, Picture, Points, Value, explore
from nineweights.errors import UserError
from nineweights.python_figures.recording import Recording
from nineweights.python_figures.table import make_table
from tests.support.courses import ROOT
from tests.support.engine import evaluate


def table_of(*states):
    recording = Recording()
    for number, panels in enumerate(states):
        recording.add(number, panels)
    return make_table([], list(recording.states.values()), recording.parts)


def unpacked(table, index):
    array = table["arrays"][index]
    spelt = evaluate(["#figures/explore/arrays.js"], "[...unpack(array)].map(String)", array=array)
    return np.array(spelt, dtype=float).reshape(array["shape"])


def grids(panel):
    table = table_of([panel])
    return np.array([unpacked(table, index) for index in table["panels"][0]["grids"]])


GAPS = st.sampled_from([math.nan, math.inf, -math.inf])
UNITS = st.floats(-1, 1, allow_subnormal=False).filter(lambda number: number == 0 or abs(number) > 1e-9)


@given(arrays(float, (3, 4), elements=UNITS | GAPS), st.integers(-30, 30), st.sampled_from([0, 300]))
def test_a_pixel_comes_back_as_its_true_value_rounded(picture, power, offset):
    picture = (picture + offset) * 10.0**power
    table = table_of([Picture(picture)])
    shown, step = unpacked(table, 0), table["arrays"][0]["step"]
    finite = np.isfinite(picture)
    np.testing.assert_array_equal(shown[~finite], picture[~finite])
    if finite.any():
        span = np.ptp(picture[finite]) or abs(picture[finite][0])
        allowed = min(0.501 * step, max(span / 399, 1e-12 * abs(picture[finite]).max()))
        assert abs(shown - np.where(finite, picture, 0))[finite].max() <= allowed


@given(arrays(float, 20, elements=st.floats(1e-12, 1e12)))
def test_a_line_on_a_log_axis_is_right_to_a_fraction_of_a_pixel(y):
    table = table_of([Lines(y, y_log=True)])
    shown = unpacked(table, table["panels"][0]["series"][0]["y"])
    logs = np.log10(y)
    assert abs(np.log10(shown) - logs).max() <= max(np.ptp(logs) or abs(logs[0]), 1e-9) / 799


def test_a_long_line_keeps_its_peaks_and_gaps():
    y = np.random.default_rng(0).normal(size=300_000)
    y[[1234, 200_001, 77]] = 50, -60, np.nan
    table = table_of([Lines(y)])
    shown = unpacked(table, table["panels"][0]["series"][0]["y"])
    assert (len(shown) < 2500, np.nanmax(shown), np.nanmin(shown), np.isnan(shown).sum()) == (
        True,
        50,
        -60,
        1,
    )


def test_every_way_of_holding_a_colour_picture_gives_the_same_pixels():
    rgb = np.random.default_rng(0).integers(0, 256, (5, 3, 3), dtype=np.uint8)
    planes = np.moveaxis(rgb, 2, 0)
    image = Image.fromarray(rgb)
    for same in (
        rgb,
        rgb.tolist(),
        image,
        image.convert("RGBA"),
        torch.tensor(planes),
        torch.tensor(planes)[None],
    ):
        np.testing.assert_array_equal(grids(Picture(same)), planes)
    attached = torch.tensor(planes / 255, dtype=torch.float32, requires_grad=True)
    np.testing.assert_allclose(grids(Picture(attached)), planes / 255, atol=1e-12)
    palette = image.quantize()
    np.testing.assert_array_equal(
        grids(Picture(palette)), np.moveaxis(np.array(palette.convert("RGB")), 2, 0)
    )


def test_maps_take_a_layers_weights_a_batch_a_list_or_a_dict():
    weights = torch.arange(18.0).reshape(2, 1, 3, 3)
    for same in (
        weights,
        weights.transpose(0, 1),
        list(weights[:, 0]),
        {"a": weights[0, 0], "b": weights[1, 0]},
    ):
        np.testing.assert_array_equal(grids(Maps(same)), weights[:, 0])


@pytest.mark.parametrize(
    ("grid", "shown"),
    [
        ([[1, -2], [0, 123456]], [[1, -2], [0, 123456]]),
        (np.full((1, 2), 1 / 9), [[0.111, 0.111]]),
        (torch.tensor([0.1, 0.25]), [[0.1, 0.25]]),
        ([[None, 1]], [[math.nan, 1]]),
    ],
)
def test_a_grid_of_numbers_has_the_decimals_that_it_needs(grid, shown):
    np.testing.assert_allclose(grids(Numbers(grid))[0], shown, atol=1e-12)


def test_what_does_not_change_is_stored_once_and_scales_hold_still():
    x = np.arange(50)
    states = [
        [Lines(x, {"same": x, "new": k * x}), Picture(np.eye(2) * k), Lines(k * x, rescale=True)]
        for k in (2, -3)
    ]
    table = table_of(*states)
    assert len(table["arrays"]) == 5
    for held, picture, free in ([table["panels"][index] for index in state] for state in table["states"]):
        assert held["y"]["extent"] == [-147, 98]
        assert (picture["scale"]["extent"], picture["scale"]["signed"]) == ([-3, 2], True)
        assert free["y"]["extent"] in ([0, 98], [-147, 0])


def test_a_panel_keeps_what_it_was_given_when_the_array_changes():
    plate = np.zeros((2, 2))
    before = Picture(plate)
    plate += 1
    assert grids(before).max() == 0


@pytest.mark.parametrize(
    ("values", "kind", "options", "step"),
    [
        (range(1, 6, 2), "slider", [1, 3, 5], 2),
        (np.arange(-0.3, 0.15, 0.1), "slider", [-0.3, -0.2, -0.1, 0, 0.1], 0.1),
        (np.logspace(-2, -1, 3), "slider", [0.01, 0.0316228, 0.1], None),
        (torch.tensor([0.1, 0.2]), "slider", [0.1, 0.2], 0.1),
        ([3, 2, 1], "slider", [3, 2, 1], None),
        (["a", "b"], "buttons", ["a", "b"], None),
        (list("abcdefgh"), "list", list("abcdefgh"), None),
        ([np.mean, np.median, None], "buttons", ["mean", "median", "None"], None),
        ({"Eye": np.eye(2), "Ones": np.ones(2)}, "buttons", ["Eye", "Ones"], None),
        ([False, True], "checkbox", [False, True], None),
        (True, "checkbox", [True, False], None),
    ],
)
def test_a_control_follows_from_its_values(values, kind, options, step):
    described = Control(values).describe()
    assert (described["kind"], described["options"], described.get("step")) == (kind, options, step)


def test_defaults_are_the_opening_state_and_the_function_stays_callable():
    @explore(
        rate=np.linspace(0, 1, 11), how=Control({"Low": min, "High": max}, label="Pick"), on=[False, True]
    )
    def figure(rate=0.3, how="High", on=True):
        return rate, how, on

    assert figure.run(figure.default_state) == (pytest.approx(0.3), max, True)
    assert [control["label"] for control in figure.describe_controls()] == ["Rate", "Pick", "On"]
    assert figure(1, 2, 3) == (1, 2, 3)


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: explore(widht=[1])(lambda width=1: 0), "Did you mean `width`?"),
        (lambda: explore(width=[1, 3])(lambda width=2: 0), "not among its values"),
        (lambda: explore(a=[1])(lambda a, b: 0), "`b` has no values"),
        (lambda: explore(id=[1])(lambda id: 0), "cannot be called `id`"),
        (lambda: explore(a=5), "a list or a range"),
        (lambda: explore(a=[]), "at least one"),
        (lambda: explore(a=[1, 1]), "twice"),
        (lambda: explore(a=[np.eye(2)]), "needs a name"),
        (lambda: Lines(np.fft.fft([1, 2])), "abs()"),
        (lambda: Lines([1, 2], [1, 2], y_range=(1, 0)), "the lower first"),
        (lambda: Points(np.zeros(30_000)), "the limit is 20,000"),
        (lambda: Bars(["a", "b"], [1, 2, 3]), "x has 2 values"),
        (lambda: Picture(np.zeros((8, 5, 5))), "Maps"),
        (lambda: Picture(np.zeros((2000, 5))), "1,024 a side"),
        (lambda: Picture("cat.png"), "must be numbers"),
        (lambda: Numbers(np.zeros((40, 40))), "Picture"),
        (lambda: Numbers([[1, 2], [3]]), "differ in length"),
        (lambda: Maps([np.eye(2), np.eye(3)]), "differ in shape"),
        (lambda: Value("v", [1, 2]), "one number"),
        (lambda: Value(1.5, "v"), "begins with its name"),
    ],
)
def test_what_cannot_be_shown_is_refused(make, advice):
    with pytest.raises(UserError) as caught:
        make()
    assert advice in str(caught.value)


def test_empty_flat_and_overflowing_panels_draw_without_a_stray_number():
    panels = [
        Lines([], []),
        Lines([1e308, -1e299, 1e299]),
        Lines([0, 0], y_log=True),
        Points([1], [1], x_log=True, y_log=True),
        Bars([0, 0]),
        Bars([np.nan, np.nan]),
        Bars([1e-3, 5], y_log=True),
        Picture(np.full((2, 2), np.nan)),
        Picture(np.full((2, 2), 7.0)),
        Numbers([[1e299, 1e-300]]),
    ]
    words = {
        name: tomllib.loads((ROOT / f"templates/text/en/{name}.toml").read_text("utf-8"))
        for name in ("common", "explore")
    }
    context = "{tables: {table}, text: textOf(words, 'explore'), local: {}, shows: () => true}"
    modules = ["#figures/explore.js", "#lib/text.js", "#lib/markup.js"]
    for panel in panels:
        drawn = f"html`${{view({{}}, {context}).slots.panels}}`.source"
        markup = evaluate(modules, drawn, table=table_of([panel]), words=words)
        assert markup.startswith("<div")
        assert not re.search("NaN|Infinity|undefined", markup), markup


def series_of(chart):
    """Each series' x and y, with words where the axis has them."""
    table = table_of([chart])
    words = table["panels"][0]["x"]["categories"]
    pairs = [
        (unpacked(table, series["x"]).tolist(), pytest.approx(unpacked(table, series["y"]).tolist()))
        for series in table["panels"][0]["series"]
    ]
    return [([words[int(place)] for place in x] if words else x, y) for x, y in pairs]


class Column(list):
    """What a chart sees of a pandas Series."""

    def __init__(self, values, index):
        super().__init__(values)
        self.index, self.iloc = np.array(index), values


def test_pandas_data_alone_is_drawn_over_its_index():
    frame = {"hard": Column([610, 540], [200, 350]), "strong": Column([19, 17], [200, 350])}
    assert series_of(Lines(frame)) == [([200, 350], [610, 540]), ([200, 350], [19, 17])]
    assert series_of(Points([1, 2], frame["hard"])) == [([1, 2], [610, 540])]
    assert series_of(Bars(Column([2, 1], ["bcc", "fcc"]))) == [(["bcc", "fcc"], [2, 1])]
    uneven = {"first": Column([1, 2], ["a", "b"]), "second": Column([3, 4], ["b", "c"])}
    assert series_of(Bars(uneven)) == [(["a", "b"], [1, 2]), (["b", "c"], [3, 4])]


def test_words_on_the_x_axis_are_matched():
    chart = Bars({"iron": 1, "zinc": 2}) + Points("zinc", 3) + Points(["tin", "iron", "tin"], [4, 5, 6])
    assert series_of(chart)[1:] == [(["zinc"], [3]), (["tin", "iron", "tin"], [4, 5, 6])]
    assert table_of([chart])["panels"][0]["x"]["categories"] == ["iron", "zinc", "tin"]
    sentence = ["the", "cat", "the"]
    assert table_of([Bars(sentence, [1, 2, 3])])["panels"][0]["x"]["categories"] == sentence


def test_a_lone_point_stays_on_its_line_however_narrow_the_axes():
    chart = Lines([12340, 12350], [3.6149, 3.6155]) + Points(12345, 3.6152, label="here")
    assert series_of(chart)[1] == ([12345], [3.6152])


def test_a_panel_keeps_its_name_and_scale_while_another_comes_and_goes():
    table = table_of([None, Lines([0, 1])], [Lines([0, 900]), [Lines([0, 2])]])
    alone = table["panels"][table["states"][0][0]]
    assert (alone["name"], alone["y"]["extent"]) == ("chart-2", [0, 2])


def test_an_axis_that_a_checkbox_makes_logarithmic_leaves_out_zero():
    table = table_of([Lines([0, 1e-6, 1])], [Lines([0, 1e-6, 1], y_log=True)])
    assert [panel["y"]["extent"] for panel in table["panels"]] == [[0, 1], [1e-6, 1]]


def test_classes_stored_as_bytes_are_not_left_black():
    scales = [table_of([Picture(np.uint8([[0, most]]))])["panels"][0]["scale"] for most in (3, 200)]
    assert [scale["extent"] for scale in scales] == [[0, 3], [0, 255]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Lines([1], xlabel="t"), "Lines has no option `xlabel`. Did you mean `x_label`?"),
        (lambda: explore(print), "@explore(width=[1, 3, 5])"),
        (lambda: explore(width=(1, 31, 2)), "Write np.linspace(1, 31, 16) or [1, 31, 2]."),
        (lambda: Control([lambda x: x]), "a lambda needs a name"),
    ],
)
def test_habits_from_other_libraries_get_advice(make, message):
    with pytest.raises(UserError, match=re.escape(message)):
        make()


def test_a_chart_can_ask_for_a_key_instead_of_names_on_its_lines(course):
    chart = 'Lines({"b": [1, 2]}) + Lines({"c": [2, 1]}, key=True) + Points(1, {"d": 2})'
    course.build(f'figure = [Lines({{"a": [1, 2]}}), {chart}]')
    named, keyed = course.files["one.html"].decode().split('<div class="holds-chart">')[1:3]
    assert ">a</text>" in named
    assert ">b</text>" not in keyed
    assert all(f"</svg>{name}</span>" in keyed for name in "bcd")


def test_a_pictures_credit_is_on_every_page_with_the_figure_once(course):
    course.build(
        """
@explore(level=[0, 1])
def figure(level):
    return [Picture([[level]], credit="Cat: <A> & B (CC0)"), Maps([[[1]]], credit=f"Dog {level}")]
"""
    )
    wanted = r"<p>Cat: &lt;A&gt; &amp; B \(CC0\)</p>\s*<p>Dog 0</p>\s*<p>Dog 1</p>"
    for page in ("one.html", "index.html"):
        assert len(re.findall(wanted, course.files[page].decode())) == 1
    assert "Dog 1" in course.files["embed/plot.html"].decode().partition('<script type="application/json"')[0]
