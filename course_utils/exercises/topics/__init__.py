"""The exercises, a file for each topic: right solutions, known mistakes, and inputs to try.

Each keyword argument of a solution is a part that a mistake may swap. Later solutions call earlier
ones and pass the parts down, so one mistake serves many exercises. Here are also those that
are made from others: a function to mend, or one case to work out by hand.
"""

from ..exercise import Exercise, Mistake as M
from . import descent, features, lines, matrices

MADE = lines.EXERCISES | descent.EXERCISES | features.EXERCISES | matrices.EXERCISES

# fmt: off
SQUARE_FEET = M("wrong-unit", "You put the area in as square feet. The line expects thousands of them.", line=lambda t, x: t[0] + t[1] * 1000 * x)
DOLLARS = M("wrong-unit", "That is the price in dollars. Give it in thousands, as the line does.", line=lambda t, x: 1000 * (t[0] + t[1] * x))
SWAPPED = M("swapped-parameters", "θ₀ and θ₁ have changed places. The intercept comes first.", solution=lambda X, y: matrices.normal_equation(X, y)[::-1])

FIT = [
    M("intercept-not-moved", "The intercept is no longer θ₀. It is the prediction where the scaled feature is 0, which is at the mean.", solution=lambda t, mean, s: t * [1, s]),
    M("slope-divided", "You divide the slope by the scale. One scaled unit is that many of the original ones, so multiply.", solution=lambda t, mean, s: [t @ [1, mean], t[1] / s]),
    M("shift-subtracted", "You subtract the mean's share. The intercept is h at the mean: put the mean into the line.", solution=lambda t, mean, s: [t @ [1, -mean], t[1] * s]),
]

EXERCISES = MADE | {
    "mended_cost": MADE["cost"].to_mend("square-of-sum"),
    "mended_grid": MADE["cost_grid"].to_mend("rows-shared"),
    "mended_step": MADE["step"].to_mend("missing-m"),
    "mended_until": MADE["descend_until"].to_mend("old-cost-not-updated"),
    "mended_powers": MADE["polynomial_features"].to_mend("squared-again"),
    "mended_predict": MADE["predict"].to_mend("new-statistics"),
    "price_by_hand": MADE["hypothesis"].by_hand(([40, 70], [2.5]), "swapped-parameters missing-intercept intercept-times-x", SQUARE_FEET, DOLLARS),
    "cost_by_hand": MADE["cost"].by_hand(([1, 2], [0, 1, 2, 3], [2, 1, 8, 7]), "missing-half missing-m not-divided not-squared absolute-error square-of-sum swapped-parameters"),
    "step_by_hand": MADE["step"].by_hand(([1, 1], [1, 3], [3, 7], 0.1), "uphill error-reversed missing-m extra-half missing-x-factor x-outside-sum missing-alpha not-simultaneous parameters-returned-swapped move-without-theta"),
    "theta_by_hand": MADE["normal_equation"].by_hand(([[1, 0], [1, 1], [1, 2]], [1, 1, 4]), "right-side-only missing-inverse divided-by-m", SWAPPED),
    "momentum_by_hand": MADE["momentum_step"].by_hand((5, 2, 4, 0.1, 0.75), "no-memory missing-beta beta-on-gradient beta-on-both averaged-form old-velocity velocity-unused uphill missing-alpha returned-swapped"),
    "r_squared_by_hand": MADE["r_squared"].by_hand(([2, 4, 6, 8], [3, 4, 7, 6]), "share-left ratio-inverted sum-over-mean mean-over-sum mean-not-subtracted absolute-error"),
    "product_by_hand": MADE["matvec"].by_hand(([[1, 2], [3, 4], [0, -1]], [2, 5]), "not-added added-not-multiplied columns-added all-added"),
    "fit_by_hand": Exercise(lambda t, mean, s: [t @ [1, mean], t[1] * s], [([10, 3], 4, 2)], FIT, is_by_hand=True),
}
# fmt: on

LECTURES = {
    "01_hypothesis": ["hypothesis", "price_by_hand"],
    "02_cost": ["cost", "cost_by_hand"],
    "03_cost_curve": ["best_slope", "mended_cost"],
    "04_contour_and_surface": ["cost_grid", "mended_grid"],
    "05_gradient_descent": ["gradient", "step", "gradient_descent", "step_by_hand"],
    "06_learning_rate": ["pick_alpha", "mended_step"],
    "07_convergence": ["descend_until", "mended_until"],
    "08_feature_scaling": ["standardize", "matrix_cost", "matrix_gradient", "matrix_descent"],
    "09_polynomial": ["polynomial_features", "mended_powers"],
    "10_normal_equation": ["normal_equation", "theta_by_hand"],
    "11_beyond_batch": ["momentum_step", "momentum_by_hand"],
    "12_your_own_data": ["predict", "mended_predict"],
    "13_better_features": ["r_squared", "one_hot", "honest_rmse", "r_squared_by_hand"],
    "appendix_linear_algebra": ["matvec", "product_by_hand"],
    "appendix_scikit_learn": ["theta_from_fit", "fit_by_hand"],
}
