"""Every figure on every kind of data, with each control driven to both ends."""

import re
import warnings
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import ipywidgets as widgets
import matplotlib
import numpy as np
import pytest
from matplotlib.font_manager import fontManager
from PIL import Image

import course_utils as cu
from course_utils.plots.style import SHEET
from tests.hard_data import EXPLORERS, HARD, ONE_FEATURE, PLOTS

HOUSES = cu.load("houses")
DATA = {"houses": HOUSES, **HARD}


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    return [control.min, control.max]


def drawing(explorer):
    """The frame without its ids, which differ from one drawing to the next."""
    return re.findall(r' (?:d|x|y)="([^"]*)"', explorer.canvas.scenery + explorer.canvas.actors)


def point_at(explorer, ax, start, end=None, press=1):
    places = (ax.transData.transform([start, end or start]) / explorer.figure.bbox.size).tolist()
    for place in places:
        explorer.canvas.pointer = {"id": press, "from": places[0], "at": place}


@pytest.mark.parametrize("case", DATA)
@pytest.mark.parametrize("name", EXPLORERS)
def test_every_control_to_both_ends(name, case):
    explorer = EXPLORERS[name](DATA[case])
    assert explorer.controls
    for control in explorer.controls.values():
        pictures, before = [], control.value
        for value in ends(control):
            control.value = value
            pictures.append(drawing(explorer))
            assert not re.search(r"\bnan\b|wrong", explorer.canvas.caption + explorer.canvas.actors)
        assert pictures[0] != pictures[1] or case != "houses" or "turn" in control.description
        control.value = before
    for ax in explorer.figure.axes:
        point_at(explorer, ax, tuple(ax.viewLim.min), tuple(ax.viewLim.max), press=id(ax))
    ElementTree.fromstring(f'<svg xmlns:xlink="x">{explorer.canvas.actors}</svg>')
    explorer.close()


@pytest.mark.parametrize("case", HARD)
@pytest.mark.parametrize("name", PLOTS)
def test_plots_on_hard_data(name, case):
    picture = PLOTS[name](HARD[case])
    html = picture._repr_mimebundle_()["text/html"]
    assert html.startswith('<img alt="') and "<b>" not in html
    assert all(np.isfinite(ax.viewLim.size).all() for ax in picture.figure.axes)


@pytest.mark.parametrize("name", ONE_FEATURE)
def test_several_features_are_refused_in_words(name):
    with pytest.raises(ValueError, match="needs one feature"):
        getattr(cu.explore, name)(cu.load("houses", x=["area", "age"]))


def test_a_handle_follows_the_hand_and_the_other_stays():
    explorer = cu.explore.line(HOUSES, [100, 0])
    left, right = np.interp([0.15, 0.85], [0, 1], explorer.figure.axes[0].get_xlim())
    point_at(explorer, explorer.figure.axes[0], (right, 100), (right, 250))
    theta = [slider.value for slider in explorer.controls.values()]
    assert cu.hypothesis(theta, [left, right]) == pytest.approx([100, 250], abs=2)


def test_a_click_on_the_contours_draws_one_frame_with_the_true_cost():
    explorer, frames = cu.explore.landscape(HOUSES), []
    explorer.canvas.observe(frames.append, "actors")
    scenery = explorer.canvas.scenery
    point_at(explorer, explorer.figure.axes[1], (50, 100))
    assert f"J = {np.mean((50 + 100 * HOUSES.x - HOUSES.y) ** 2) / 2:.1f}" in explorer.caption
    assert len(frames) == 1 and explorer.canvas.scenery is scenery


@pytest.mark.parametrize("share", [0.25, 0.5, 0.75])
def test_the_line_moves_as_far_as_the_hand_and_never_jumps(share):
    explorer = cu.explore.line(HOUSES, [100.3, 20.1])
    (ax,), x = explorer.figure.axes, 3 * share
    point_at(explorer, ax, (x, 40))
    assert explorer.caption == "h(x) = 100.3 + 20.1·x"
    point_at(explorer, ax, (x, 40), (x, 70), press=2)
    theta = [slider.value for slider in explorer.controls.values()]
    assert cu.hypothesis(theta, x) == pytest.approx(100.3 + 20.1 * x + 30, abs=1.5)


def test_contours_are_where_their_numbers_say():
    ax = cu.explore.gradient(HOUSES).figure.axes[1]
    assert len(ax.texts) >= 3
    for label in ax.texts:
        J = float(label.get_text().replace(",", ""))
        assert cu.cost(label.get_position(), HOUSES) == pytest.approx(J, rel=0.01)


def test_overlapping_squares_leave_no_holes():
    explorer = cu.explore.line(cu.Dataset([1, 2, 3, 4], [2, 5, 4, 7]), [20, 2], "squares")
    squares = explorer.figure.axes[0].patches[0].get_path().to_polygons()
    signed_areas = [np.sum(x[:-1] * y[1:] - x[1:] * y[:-1]) for x, y in map(np.transpose, squares)]
    assert len(squares) == 4 and len(set(np.sign(signed_areas))) == 1


def test_the_still_picture_shows_a_run_and_the_live_one_its_start():
    explorer = cu.explore.descent(HOUSES, steps=50)
    bundle = explorer._repr_mimebundle_()
    assert "step 50 " in bundle["text/html"] and "step 0 " in explorer.canvas.caption
    assert Image.open(BytesIO(b64decode(bundle["image/png"]))).size == (900, 340)
    assert len(bundle["image/png"]) < len(bundle["text/html"]) / 2


def test_an_explorer_that_is_shown_again_has_a_picture_of_its_present_state():
    explorer = cu.explore.line(HOUSES, [100, 0])
    before = explorer._repr_mimebundle_()
    explorer.controls["θ₁"].value = 50
    after = explorer._repr_mimebundle_()
    assert "h(x) = 100 + 50·x" in after["text/html"] and after["image/png"] != before["image/png"]


@pytest.mark.parametrize("alpha", [1e-9, 50])
def test_a_slider_stretches_to_hold_the_value_that_is_given(alpha):
    assert cu.explore.hops(HOUSES, alpha).controls["α"].value == alpha


def test_the_parts_for_a_narrow_screen_are_where_the_ink_is():
    canvas = cu.explore.descent(HOUSES).canvas
    image = Image.open(BytesIO(b64decode(canvas.still["background"].partition(",")[2])))
    ink = np.asarray(image.convert("L").reduce(2))[::-1] < 200
    assert (len(canvas.still["panels"]), len(canvas.still["legend"])) == (3, 4)
    for left, bottom, width, height in np.round(
        canvas.still["panels"] + canvas.still["legend"]
    ).astype(int):
        part = ink[max(bottom, 0) : bottom + height, max(left, 0) : left + width]
        assert part.any()
        part[:] = False
    assert not ink.any()


def test_a_diverging_run_leaves_an_arrow_in_view():
    ax = cu.explore.learning_rate(HOUSES, alpha=1.2).figure.axes[0]
    (arrow,) = (line for line in ax.lines if isinstance(line.get_marker(), tuple))
    assert arrow.get_visible() and ax.viewLim.contains(*arrow.get_xydata()[0])


def test_shortcuts_for_many_rows_give_the_true_numbers():
    scaling = cu.explore.scaling(HOUSES)
    scaling.controls["shift (% of mean)"].value = 50
    scaling.controls["divide by s"].value = 2
    X = np.c_[np.ones(HOUSES.m), (HOUSES.x - HOUSES.x.mean() / 2) / 2]
    assert f"condition number {np.linalg.cond(X.T @ X):.3g} " in scaling.caption

    outlier = cu.explore.outlier(HOUSES)
    outlier.controls["y of the big dot"].value = 400
    y = np.where(HOUSES.x == HOUSES.x.max(), 400, HOUSES.y)
    (slope, intercept), (squares,), *_ = np.polyfit(HOUSES.x, y, 1, full=True)
    assert f"{intercept:.5g} + {slope:.5g}·x      J = {squares / 226:.4g}" in outlier.caption


def test_an_error_in_a_move_shows_in_the_figure(monkeypatch):
    explorer = cu.explore.line(HOUSES, errors="lines")
    monkeypatch.setattr("course_utils.explore.lines.cost", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        explorer.controls["θ₀"].value += 1
    assert "ZeroDivisionError" in explorer.canvas.caption


def test_saving_shows_the_present_state_and_names_as_typed(tmp_path):
    explorer = cu.explore.line(HARD["names"])
    explorer.save(tmp_path / "before.png")
    explorer.controls["θ₁"].value = 1
    explorer.save(tmp_path / "after.png")
    with Image.open(tmp_path / "before.png") as before, Image.open(tmp_path / "after.png") as after:
        assert before.tobytes() != after.tobytes()
    label = explorer.figure.axes[0].xaxis.label
    assert label.get_text() == "_cost in $ or $ <b>" and not label.get_parse_math()


def test_chinese_names_have_their_glyphs(tmp_path):
    if not {font.name for font in fontManager.ttflist} & set(SHEET["font.family"][1:]):
        pytest.skip("no Chinese font is installed")
    data = cu.Dataset([1, 2], [3, 5], x_names="面积", y_name="价格 ($)")
    with warnings.catch_warnings(action="error", category=UserWarning):  # a missing glyph warns
        cu.explore.line(data).save(tmp_path / "line.png")


def test_labels_are_translated_but_keys_and_users_names_are_not(monkeypatch):
    def marked(self, sentence, /, **blanks):
        return f"«{self.vformat(sentence, (), blanks)}»"

    monkeypatch.setattr("course_utils.text.sentences._Blanks.format", marked)
    assert cu.explore.cost_curve(HOUSES).controls["whole curve"].description == "«whole curve»"
    assert cu.explore.descent(HOUSES).controls["start θ₀"].description == "«start θ₀»"
    race = cu.explore.race(HOUSES, {"{step}": cu.gradient_descent(HOUSES, 0.1, 5)})
    assert [ax.get_title() for ax in race.figure.axes] == ["{step}", "«The way left to go»"]


def test_wide_letters_are_given_twice_the_room():
    if not {font.name for font in fontManager.ttflist} & set(SHEET["font.family"][1:]):
        pytest.skip("no Chinese font is installed")
    curves = {f"{'面积' * 5}{n}": [n, n] for n in range(4)}
    figure = cu.plots.curves([0, 1], curves, x_name="面积" * 35).figure
    for part in (figure.legends[0], figure.axes[0].xaxis.label):
        assert part.get_window_extent().width < figure.bbox.width


def test_a_million_rows_are_drawn_as_a_labelled_sample():
    legend = cu.explore.line(HARD["million"]).figure.legends[0]
    assert legend.get_texts()[0].get_text() == "examples (a sample: 500 of 1,000,000)"


def test_the_learners_matplotlib_settings_neither_change_nor_matter():
    usual = cu.explore.line(HOUSES).canvas.still["background"]
    with matplotlib.rc_context({"axes.facecolor": "black", "font.size": 30}):
        assert cu.explore.line(HOUSES).canvas.still["background"] == usual
        assert matplotlib.rcParams["font.size"] == 30


@pytest.mark.parametrize(
    ("name", "panel", "place", "control", "value"),
    [
        ("outlier", 0, (2, 350), "y of the big dot", 350),
        ("descent", 2, (30, 1000), "step", 30),
        ("learning_rate", 2, (0.1, 1000), "α", 0.1),
        ("stopping", 1, (30, 0.01), "ε", 0.01),
        ("polynomial", 1, (4, 300), "degree", 4),
    ],
)
def test_a_click_sets_the_control_to_the_place(name, panel, place, control, value):
    explorer = getattr(cu.explore, name)(HOUSES)
    point_at(explorer, explorer.figure.axes[panel], place)
    assert explorer.controls[control].value == pytest.approx(value, rel=0.13)


def test_the_near_edge_of_the_surface_follows_the_hand():
    explorer = cu.explore.landscape(HOUSES)
    explorer.controls["turn (°)"].value = 0
    ax = explorer.figure.axes[2]
    near = ax.lines[1]  # θ₀ is written at the middle of the near edge
    before = near.get_xydata()[0]
    point_at(explorer, ax, (0, 0), (0.3, -0.2))
    assert near.get_xydata()[0][0] > before[0] and near.get_xydata()[0][1] < before[1]


@pytest.mark.parametrize("unit", [1, 1000, 0.0037])
def test_the_hand_can_reach_the_round_bowl_that_takes_one_step(unit):
    scaling = cu.explore.scaling(cu.Dataset(HOUSES.x * unit, HOUSES.y))
    scaling.controls["shift (% of mean)"].set(100)
    scaling.controls["divide by s"].set(1.005 * unit * HOUSES.x.std())
    assert scaling.caption.endswith(" 1 step needed")
