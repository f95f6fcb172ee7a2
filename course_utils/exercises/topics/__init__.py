"""The exercises, a file for each topic: right solutions, known mistakes, and inputs to try.

Each keyword argument of a solution is a part that a mistake may swap. Later solutions call earlier
ones and pass the parts down, so one mistake serves many exercises.
"""

from .practice import EXERCISES

LECTURES = {
    "01_hypothesis": "hypothesis price_by_hand",
    "02_cost": "cost cost_by_hand",
    "03_cost_curve": "best_slope mended_cost",
    "04_contour_and_surface": "cost_grid mended_grid",
    "05_gradient_descent": "gradient step gradient_descent step_by_hand",
    "06_learning_rate": "pick_alpha mended_step",
    "07_convergence": "descend_until mended_until",
    "08_feature_scaling": "standardize matrix_cost matrix_gradient matrix_descent",
    "09_polynomial": "polynomial_features mended_powers",
    "10_normal_equation": "normal_equation theta_by_hand",
    "11_beyond_batch": "momentum_step momentum_by_hand",
    "12_your_own_data": "predict mended_predict",
    "13_better_features": "r_squared one_hot honest_rmse r_squared_by_hand",
    "appendix_linear_algebra": "matvec product_by_hand",
    "appendix_scikit_learn": "theta_from_fit fit_by_hand",
}
