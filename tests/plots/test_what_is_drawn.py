"""What each panel draws, in data coordinates and after a move, against plain NumPy."""

import re

import numpy as np
import pytest
from pytest import approx

import course_utils as cu
from course_utils.plots.colours import BEST, COST, DATA, HELD_OUT, INK, MODEL

HOUSES, CARS = cu.load("houses"), cu.load("cars")
x, y = HOUSES.x, HOUSES.y
X = np.c_[np.ones(len(x)), x]
BOTTOM = np.linalg.lstsq(X, y)[0]


def J(thetas, X=X, y=y):
    return np.mean((np.asarray(thetas) @ X.T - y) ** 2, axis=-1) / 2


def walk(alpha, steps, start=(0, 0), X=X, y=y):
    path = [np.array(start, dtype=float)]
    for _ in range(steps):
        path.append(path[-1] - alpha * X.T @ (X @ path[-1] - y) / len(y))
    return np.array(path)


def drawn(ax, **style):
    """The points of each visible line that has this style."""
    lines = [line for line in ax.lines if line.get_visible() and len(line.get_xydata())]
    return [
        line.get_xydata()
        for line in lines
        if all(getattr(line, f"get_{name}")() == value for name, value in style.items())
    ]


def curve(ax, **style):
    return drawn(ax, **{"marker": "None"} | style)[0]


def dot(ax, color=MODEL, marker="o"):
    return drawn(ax, color=color, marker=marker)[0]


def moved(explorer, values):
    for name, value in values.items():
        explorer.controls[name].value = value
    return explorer.figure.axes


def assert_line(points, theta):
    assert np.ptp(points[:, 0]) > 0
    assert points[:, 1] == approx(theta[0] + theta[1] * points[:, 0])


def assert_follows(points, path):
    """Steps too small to see may be left out, but what is drawn is on the path, in order."""
    nearest = abs(points[:, None] - path).sum(axis=2).argmin(axis=1)
    assert points == approx(path[nearest]) and (np.diff(nearest) >= 0).all()
    assert points[[0, 1, 2, 3, -1]] == approx(path[[0, 1, 2, 3, -1]])


def by_step(values, first=0):
    return np.c_[first + np.arange(len(values)), values]


def assert_contours(ax, cost):
    heights = np.array([cost(ring.get_xy()) for ring in ax.patches[::-1]])
    assert heights == approx(heights[:, :1] * np.ones_like(heights), rel=1e-6)
    assert len(heights) >= 5 and (np.diff(heights[:, 0]) > 0).all()


def test_line_with_its_errors_and_squares():
    explorer = cu.explore.line(HOUSES, errors="squares")
    (ax,) = moved(explorer, {"θ₀": 40, "θ₁": 90})
    h = 40 + 90 * x
    assert dot(ax, DATA) == approx(np.c_[x, y])
    assert_line(curve(ax, color=MODEL), [40, 90])
    assert_line(dot(ax), [40, 90])  # the handles
    errors = curve(ax, label="errors")
    assert errors[0::3] == approx(np.c_[x, y]) and errors[1::3] == approx(np.c_[x, h])
    corners = ax.patches[0].get_path().vertices.reshape(-1, 5, 2)[:, :4]
    assert np.ptp(corners[:, :, 1], axis=1) == approx(abs(h - y))
    width, height = np.ptp(
        ax.transData.transform(corners.reshape(-1, 2)).reshape(-1, 4, 2), axis=1
    ).T
    assert width == approx(height)
    assert explorer.caption == f"h(x) = 40 + 90·x      J = {J([40, 90]):.4g}"


def test_the_browser_is_sent_what_the_figure_holds():
    explorer = cu.explore.line(HOUSES)
    (ax,) = moved(explorer, {"θ₀": 100, "θ₁": 50})
    path = re.search(r'<path d="M ([\d. ]+)\s+L ([\d. ]+)', explorer.canvas.actors)
    ends = np.array([end.split() for end in path.groups()], dtype=float)
    ends[:, 1] = explorer.canvas.size[1] - ends[:, 1]  # SVG counts from the top
    assert_line(ax.transData.inverted().transform(ends), [100, 50])


def test_outlier():
    (ax,) = moved(cu.explore.outlier(HOUSES), {"y of the big dot": 400})
    assert_line(
        curve(ax, label="best line now"), np.linalg.lstsq(X, np.where(x == x.max(), 400, y))[0]
    )
    assert_line(curve(ax, label="best line before"), BOTTOM)
    assert drawn(ax, markersize=18)[0] == approx(np.array([[x.max(), 400]]))


@pytest.mark.parametrize("slope", [60, 150])
def test_cost_curve_and_its_tangent(slope):
    explorer = cu.explore.cost_curve(HOUSES)
    left, right = moved(explorer, {"θ₁": slope})
    assert_line(curve(left, color=MODEL), [0, slope])
    slopes, costs = curve(right, label="cost").T
    assert costs == approx(J(np.c_[0 * slopes, slopes]))
    assert dot(right)[0] == approx([slope, J([0, slope])])
    derivative = np.mean((slope * x - y) * x)
    assert_line(curve(right, label="tangent"), [J([0, slope]) - derivative * slope, derivative])
    assert explorer.caption.endswith(f"tangent's slope = {derivative:.4g}")


def test_contours_and_the_point_on_them():
    left, middle, _ = moved(cu.explore.landscape(HOUSES), {"θ₀": 20, "θ₁": 110})
    assert_line(curve(left, color=MODEL), [20, 110])
    assert_contours(middle, J)
    assert dot(middle)[0] == approx([20, 110]) and dot(middle, BEST, "*")[0] == approx(BOTTOM)


@pytest.mark.parametrize("turn", [0, 90])
def test_the_bowl_from_the_side(turn):
    explorer = cu.explore.landscape(HOUSES)
    _, middle, right = moved(explorer, {"θ₀": 200, "θ₁": 110, "turn (°)": turn, "tilt (°)": 0})
    low, size = middle.viewLim.min, middle.viewLim.size
    floor = 2 * (np.array([[200, 110], BOTTOM]) - low) / size - 1
    ball, star = dot(right)[0], dot(right, BEST, "*")[0]
    assert [ball[0], star[0]] == approx(floor[:, turn // 90])
    top = np.vstack([points for points, _ in right.artists[0].polygons])[:, 1].max()
    highest = J(low + size * np.array([[0, 0], [0, 1], [1, 0], [1, 1]])).max()
    assert top > ball[1] > star[1] > 0
    share = (J([200, 110]) - J(BOTTOM)) / (highest - J(BOTTOM))
    assert (ball[1] - star[1]) / (top - star[1]) == approx(share, rel=0.01)


def test_from_above_the_bowl_is_its_map_in_the_same_colours_with_a_true_scale():
    _, middle, right = moved(cu.explore.landscape(HOUSES), {"turn (°)": 0, "tilt (°)": 90})
    star, half = dot(right, BEST, "*")[0], middle.viewLim.size / 2
    levels = [float(t.get_text().replace(",", "")) for t in right.child_axes[0].get_yticklabels()]
    rings = middle.patches[::-1]
    assert [J(ring.get_xy()[0]) for ring in rings] == approx(levels)
    colours = np.array([ring.get_facecolor()[:3] for ring in rings] + [middle.get_facecolor()[:3]])
    assert (np.diff(colours @ [0.21, 0.72, 0.07]) < -0.02).all()  # darker in grey too
    polygons, edges = right.artists[0].polygons, [0, *levels, np.inf]
    for (outline, _), level in zip(polygons[1:8], levels[::-1]):  # the floor
        assert J(BOTTOM + (outline - star) * half).max() == approx(level)
    for points, (*colour, _) in polygons[8:]:
        band = np.ptp(colour / colours, axis=1).argmin()  # shading dims all three alike
        heights = J(BOTTOM + (points - star) * half)
        assert 0.999 * edges[band] <= heights.max() <= 1.001 * edges[band + 1]


def test_each_number_on_the_colour_scale_is_at_the_top_of_its_band():
    _, middle, right = cu.explore.landscape(HOUSES).figure.axes
    (scale,), rings = right.child_axes, middle.patches[::-1]
    bands = np.array(scale.images[0].get_array())[:, 0]
    edges = np.linspace(*scale.images[0].get_extent()[2:], len(bands) + 1)
    assert scale.images[0].origin == "lower" and scale.get_yticks() == approx(edges[1:-1])
    assert bands[:-1] == approx(np.array([ring.get_facecolor()[:3] for ring in rings]))


def test_the_path_rolls_down_the_bowl():
    explorer = cu.explore.descent(HOUSES, 0.02, 9, surface=True)
    _, middle, right = moved(explorer, {"step": 9, "turn (°)": 0, "tilt (°)": 0})
    path, seen = walk(0.02, 9), curve(right, color=MODEL, linestyle="-")
    assert seen[:, 0] == approx(2 * middle.transLimits.transform(path)[:, 0] - 1)
    assert np.corrcoef(seen[:, 1], J(path))[0, 1] == approx(1)


def test_the_gradient_is_an_arrow_at_right_angles():
    _, right = moved(cu.explore.gradient(HOUSES), {"θ₀": 30, "θ₁": 120})
    slopes = X.T @ (X @ [30, 120] - y)
    for label, sign in [("gradient: straight uphill", 1), ("the way to step", -1)]:
        [outline] = [arrow.get_xy() for arrow in right.patches if arrow.get_label() == label]
        tail, tip = outline[3:5].mean(axis=0), outline[0]
        way = np.diff(right.transData.transform([tail, tip]), axis=0)[0]
        assert tail == approx([30, 120])
        assert way / np.linalg.norm(way) == approx(sign * slopes / np.linalg.norm(slopes))


@pytest.mark.parametrize("alpha", [0.1, 0.45])
def test_hops_land_on_the_parabola(alpha):
    (ax,) = moved(
        cu.explore.hops(cu.Dataset([1, 2, 3], [1, 2, 3])), {"α": alpha, "start θ₁": 3, "step": 3}
    )
    slopes = 1 + 2 * (1 - alpha * 14 / 3) ** np.arange(4)
    landings = np.c_[slopes, 7 / 3 * (slopes - 1) ** 2]
    flights = curve(ax, label="hops").reshape(3, -1, 2)
    assert flights[:, 0] == approx(landings[:-1]) and flights[:, -1] == approx(landings[1:])


@pytest.mark.parametrize(
    ("start", "marker", "word"),
    [
        ([-1.5, 0], "X", "local"),
        ([1.5, 0], "*", "global"),
        ([0.2, 1.8], "X", "local"),  # the ridge runs aslant, so these two cross θ₀ = 0
        ([-0.4, -1.5], "*", "global"),
    ],
)
def test_on_the_hills_the_start_decides(start, marker, word):
    explorer = cu.explore.hills()
    left, _ = moved(explorer, {"start θ₀": start[0], "start θ₁": start[1]})
    path = curve(left, color=MODEL)
    assert path[0] == approx(start) and word in explorer.caption
    assert path[-1] == approx(drawn(left, marker=marker)[0][0], abs=0.03)
    bands = left.collections[0].get_paths()
    crossed = [next(i for i, band in enumerate(bands) if band.contains_point(at)) for at in path]
    assert crossed == sorted(crossed, reverse=True) and (crossed[-1] == 0) == (word == "global")


def test_the_plane_and_its_errors():
    two = cu.load("houses", x=["area", "age"])
    values = {"θ₀": 100, "θ₁": 70, "θ₂": -1, "turn (°)": 0, "tilt (°)": 0}
    (ax,) = moved(cu.explore.plane(two), values)
    errors = curve(ax, label="errors")
    across, up = (np.polyfit(errors[::3, k], true, 1) for k, true in enumerate([x, y]))
    assert np.polyval(across, errors[::3, 0]) == approx(x) and np.polyval(
        up, errors[::3, 1]
    ) == approx(y)
    assert np.polyval(up, errors[1::3, 1]) == approx(100 + two.x @ [70, -1])
    edge = curve(ax, label="hypothesis h")[:2]
    assert np.diff(np.polyval(up, edge[:, 1])) == approx(
        70 * np.diff(np.polyval(across, edge[:, 0]))
    )


@pytest.mark.parametrize("turn", [0, 90])
def test_a_name_is_beside_the_edge_that_its_feature_runs_along(turn):
    two = cu.load("houses", x=["area", "age"])
    data = cu.Dataset(two.x, y, x_names=["a", "older"], y_name="the price")
    (ax,) = moved(cu.explore.plane(data), {"turn (°)": turn, "tilt (°)": 90})
    outlines = (line for line in ax.lines if not line.get_clip_on())
    names = sorted(outlines, key=lambda line: line.get_markersize())  # told apart by their widths
    ways = np.linalg.lstsq(data.X, curve(ax, label="errors")[::3])[0][1:]  # of each x, on screen
    middle = curve(ax, color=COST)[:4].mean(axis=0)  # of the floor, whose edges are 1 away
    for name, way, other in zip(names, ways, ways[::-1]):
        offset = name.get_xydata()[0] - middle
        assert abs(offset @ way) / np.linalg.norm(way) < 0.2
        assert abs(offset @ other) / np.linalg.norm(other) > 1


@pytest.mark.parametrize("turn", [-90, -45, -35, 0, 45])
def test_long_names_stay_inside_a_turning_panel(turn):
    two = cu.load("houses", x=["area", "age"])
    data = cu.Dataset(two.x, two.y, y_name="price in thousands of $")
    (ax,) = moved(cu.explore.plane(data), {"turn (°)": turn})
    names = [line for line in ax.lines if not line.get_clip_on()]
    assert len(names) == 3
    for name in names:
        ((middle, _),) = ax.transData.transform(name.get_xydata())
        half = name.get_markersize() / 2
        assert ax.bbox.x0 - 1 <= middle - half and middle + half <= ax.bbox.x1 + 1


@pytest.mark.parametrize("steps", [5, 30, 300])
def test_the_names_in_a_sweep_do_not_cover_each_other(steps):
    runs = cu.sweep(HOUSES.scaled(), [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1], steps=steps)
    (ax,) = cu.plots.cost_histories(runs).figure.axes
    boxes = [name.get_window_extent() for name in ax.texts]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 7


def test_a_sweep_grows_lighter_with_alpha_in_whatever_order_it_is_given():
    alphas = [0.1, 0.3, 0.01]
    (ax,) = cu.plots.cost_histories(cu.sweep(HOUSES, alphas, 5)).figure.axes
    lightness = {}
    for alpha in alphas:
        (end,) = (a for a in ax.lines if a.get_ydata()[0] == approx(J(walk(alpha, 5)[-1])))
        lightness[alpha] = np.dot(end.get_color()[:3], [0.21, 0.72, 0.07])
    assert lightness[0.01] < lightness[0.1] < lightness[0.3]


def test_a_product_lights_its_row_and_column():
    explorer = cu.explore.product([[1, 1], [1, 2], [1, 4]], [[3, 0], [2, 5]])
    lit = [
        [
            text.get_text()
            for text in ax.texts
            if ax.patches[-1].get_bbox().contains(*text.get_position())
        ]
        for ax in moved(explorer, {"row": 2, "column": 1})
    ]
    assert lit == [["1", "4"], ["0", "5"], ["20"]] and explorer.caption.endswith("4 × 5 = 20")


def test_a_round_valley_looks_round():
    ax = cu.explore.descent(HOUSES.scaled()).figure.axes[1]
    width, height = np.ptp(ax.transData.transform(ax.patches[0].get_xy()), axis=0)
    assert width == approx(height, rel=0.01)


def test_a_trough_is_drawn_along_its_floor():
    _, middle, _ = cu.explore.landscape(cu.Dataset([2, 2, 2], [180, 200, 250])).figure.axes
    assert curve(middle, color=BEST) @ [1, 2] == approx([210, 210])


def test_descent():
    explorer = cu.explore.descent(HOUSES, 0.2, 60)
    left, middle, right = moved(explorer, {"start θ₀": 150, "start θ₁": 120, "step": 9})
    path = walk(0.2, 60, [150, 120])
    assert_line(curve(left, color=MODEL), path[9])
    assert_follows(curve(middle, label="steps taken"), path[:10])
    assert_follows(curve(middle, label="steps still to come"), path)
    assert dot(middle)[0] == approx(path[9])
    assert_follows(curve(right, color=MODEL), by_step(J(path[:10])))
    assert f"J = {J(path[9]):.5g}" in explorer.caption


def test_learning_rate():
    left, middle, right = moved(
        cu.explore.learning_rate(HOUSES, steps=30), {"α": 0.4, "start θ₀": 30}
    )
    path = walk(0.4, 30, [30, 0])
    assert_follows(curve(left, color=MODEL), path)
    assert_follows(curve(middle, color=MODEL), by_step(J(path)))
    assert curve(right, color=MODEL)[:, 0] == approx([0.4, 0.4])
    assert curve(right, color=INK)[0, 0] == approx(2 / np.linalg.eigvalsh(X.T @ X / len(y))[-1])
    alpha, needed = curve(right, color=COST)[38]
    distances = np.linalg.norm((walk(alpha, int(needed), [30, 0])[-2:] - BOTTOM) @ X.T, axis=1)
    assert distances[0] > np.linalg.norm(y - y.mean()) / 1000 >= distances[1]


def test_only_the_rates_that_diverge_are_shaded():
    ax = moved(cu.explore.learning_rate(HOUSES, steps=30), {"α": 0.4})[2]
    limit = 2 / np.linalg.eigvalsh(X.T @ X / len(y))[-1]
    (shade,) = ax.patches
    assert shade.get_bbox().intervalx == approx([limit, ax.get_xlim()[1]])


def test_an_arrow_points_to_where_theta_has_gone():
    ax = cu.explore.learning_rate(HOUSES, alpha=1.2, steps=9).figure.axes[0]
    (arrow,) = (line for line in ax.lines if isinstance(line.get_marker(), tuple))
    turn = np.radians(arrow.get_marker()[2])  # a triangle points up before it is turned
    way = ax.transLimits.transform(walk(1.2, 9)[-1]) - 0.5
    assert [-np.sin(turn), np.cos(turn)] == approx(way / np.linalg.norm(way))


def test_stopping():
    left, right = moved(cu.explore.stopping(HOUSES, 0.1, 400), {"ε": 0.1})
    path = walk(0.1, 400)
    changes = abs(np.diff(J(path)))
    stop = np.argmax(changes < 0.1) + 1
    assert_line(curve(left, color=MODEL), path[stop])
    assert_line(curve(left, label="best line"), BOTTOM)
    assert curve(right, color=COST) == approx(by_step(changes, 1))
    assert dot(right)[0] == approx([stop, changes[stop - 1]])
    assert curve(right, label="threshold ε")[:, 1] == approx([0.1, 0.1])


def test_race():
    runs = {
        "slow": cu.gradient_descent(HOUSES, 0.01, 50),
        "wild": cu.gradient_descent(HOUSES, 3, 50),
    }
    explorer = cu.explore.race(HOUSES, runs)
    left, _, right = moved(explorer, {"step": 20})
    path = walk(0.01, 20)
    assert_follows(curve(left), path)
    assert_follows(curve(right, label="slow"), by_step(J(path) - J(BOTTOM)))
    assert explorer.caption == f"J at step 20:    slow {J(path[20]):,.1f}    wild blew up at step 6"


def test_scaling():
    left, right = moved(cu.explore.scaling(HOUSES), {"shift (% of mean)": 60, "divide by s": 2})
    z = (x - 0.6 * x.mean()) / 2
    Z = np.c_[np.ones(len(z)), z]
    best = np.linalg.lstsq(Z, y)[0]
    assert dot(left, DATA) == approx(np.c_[x, y])
    assert curve(left, label="new x = 0")[0, 0] == approx(0.6 * x.mean())
    assert left.patches[0].get_bbox().intervalx == approx(0.6 * x.mean() + np.array([-2, 2]))
    start, first = curve(right, color=MODEL)[:2]
    unit = best[0] / -start[0]  # the view is centred on the minimum, and θ = 0 is its start
    assert best + unit * start == approx([0, 0], abs=1e-9)
    assert_contours(right, lambda places: J(best + unit * places, Z))
    downhill = Z.T @ y
    assert (first - start) / np.linalg.norm(first - start) == approx(
        downhill / np.linalg.norm(downhill)
    )


def test_polynomial():
    left, right = moved(cu.explore.polynomial(CARS, train=30, seed=3, most=5), {"degree": 3})
    seen, unseen = dot(left, DATA), dot(left, HELD_OUT, "^")
    assert len(seen) == 30 and sorted([*seen[:, 1], *unseen[:, 1]]) == sorted(CARS.y)
    fits = [np.poly1d(np.polyfit(*seen.T, degree)) for degree in range(1, 6)]
    engines, h = curve(left, color=MODEL).T
    assert h == approx(fits[2](engines))
    for points, costs in [(seen, dot(right, DATA)), (unseen, dot(right, HELD_OUT, "^"))]:
        expected = [np.mean((fit(points[:, 0]) - points[:, 1]) ** 2) / 2 for fit in fits]
        assert costs == approx(by_step(expected, 1))
    assert curve(right, color=MODEL)[:, 0] == approx([3, 3])


def test_collinear():
    explorer = cu.explore.collinear(HOUSES)
    loud = curve(explorer.figure.axes[0], color=DATA)[::3]
    left, right = moved(explorer, {"noise": 0.3})
    features = curve(left, color=DATA)[::3]
    assert features[:, 0] == approx((x - x.mean()) / x.std())
    assert np.diff(features) == approx(0.3 * np.diff(loud))
    features = features - features.mean(axis=0)
    assert dot(right, BEST, "*")[0] == approx(np.linalg.lstsq(features, y - y.mean())[0])
    assert_contours(right, lambda thetas: J(thetas, features, y - y.mean()))


def test_matrix_product():
    explorer = cu.explore.matrix_product(cu.Dataset([1, 2, 4], [4, 8, 10]), [3, 2])
    moved(explorer, {"θ₁": 1.5})
    assert explorer.caption.splitlines()[2] == "row 2 of X @ θ:   1 × 3 + 4 × 1.5 = 9"


def test_still_fit_is_in_the_original_units():
    model = CARS.scaled().polynomial(2)
    (ax,) = cu.plots.fit(model, cu.normal_equation(model), "lines", predict_at=8).figure.axes
    parabola = np.poly1d(np.polyfit(CARS.x, CARS.y, 2))
    for points in (curve(ax, label="hypothesis h"), curve(ax, label="errors")[1::3], dot(ax)):
        assert points[:, 1] == approx(parabola(points[:, 0]))
    assert dot(ax)[0, 0] == 8 and ax.viewLim.contains(*dot(ax)[0])


def test_residuals_and_features():
    h = 80 + 60 * x
    assert drawn(cu.plots.residuals(HOUSES, [80, 60]).figure.axes[0], marker="o")[0] == approx(
        np.c_[h, y - h]
    )
    full = cu.load("houses", x=["area", "age"])
    for ax, column, name in zip(cu.plots.features(full).figure.axes, full.x.T, full.x_names):
        assert dot(ax, DATA) == approx(np.c_[column, y]) and ax.get_xlabel() == name


def test_lines_and_points_match_in_colour():
    thetas = [[130, 40], [20, 100]]
    left, right = cu.plots.lines_and_points(HOUSES, thetas).figure.axes
    for theta, line in zip(thetas, left.lines[-2:]):
        assert_line(line.get_xydata(), theta)
        assert drawn(right, color=line.get_color())[0][0] == approx(theta)


def test_windows_show_true_contours_and_true_ranges():
    wide, near = cu.plots.windows(
        HOUSES, {"w": [[-9000, 9000]] * 2, "n": [[0, 9], [0, 70]]}
    ).figure.axes
    assert "J: 180 to" in wide.get_title()
    assert f"J: {round(J([9, 70]), -1):,.0f} to 19,500" in near.get_title()
    assert_contours(near, J)
    assert near.viewLim.bounds == (0, 0, 9, 70)


def test_runs_as_paths_and_histories():
    runs = cu.sweep(HOUSES, [0.05, 0.4], 12)
    together = cu.plots.cost_histories(runs).figure.axes[0]
    routes = cu.plots.paths(
        HOUSES, {str(run.alpha): run.thetas for run in runs}, equal=True
    ).figure.axes[0]
    columns = np.reshape(cu.plots.side_by_side(runs).figure.axes, (2, 2)).T
    for alpha, (top, bottom) in zip([0.05, 0.4], columns):
        path = walk(alpha, 12)
        for points in (curve(routes, label=str(alpha)), curve(top, color=MODEL)):
            assert_follows(points, path)
        (name,) = (text for text in together.texts if text.get_text() == f"α = {alpha}")
        named = [
            line
            for line in together.lines
            if np.allclose(line.get_color(), name.get_bbox_patch().get_edgecolor())
        ]
        assert curve(bottom, color=BEST)[0, 1] == approx(J(BOTTOM))
        step, height = name.get_position()
        assert J(path)[int(np.ceil(step))] <= height <= J(path)[int(step)]
        for points in (named[0].get_xydata(), curve(bottom, color=MODEL)):
            assert_follows(points, by_step(J(path)))
    across, up = np.diff(routes.transData.transform([[0, 0], [1, 1]]), axis=0)[0]
    assert across == approx(up)


def test_curves_and_their_lowest_point():
    (ax,) = cu.plots.curves([1, 2, 3], {"mine": [5, 1, 4]}, mark_lowest=True).figure.axes
    assert drawn(ax, label="mine")[0].tolist() == [[1, 5], [2, 1], [3, 4]]
    assert dot(ax, BEST, "*").tolist() == [[2, 1]]


def test_a_sample_keeps_the_extremes_and_its_pairs():
    many = np.random.default_rng(0).normal(size=5000)
    points = dot(cu.plots.fit(cu.Dataset(many, many**2)).figure.axes[0], DATA)
    assert points[:, 1] == approx(points[:, 0] ** 2)
    assert {many.min(), many.max()} <= set(points[:, 0])
