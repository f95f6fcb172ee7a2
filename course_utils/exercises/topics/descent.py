"""Gradient descent and its relatives (lectures 5 to 7, and 11)."""

from functools import partial, reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from ...numerics.inputs import Array
from ..drawings import descent_paths, step_paths
from ..exercise import Exercise, Mistake as M, Part, shaped
from . import lines
from .lines import ALL_PAIRS, LINES, cost, design, hypothesis, random_line

# Σ error·xⱼ / m is the cost with three parts swapped, so the two share their mistakes.
gradient = partial(cost, penalty=np.copy, terms=lambda e, x, y: design(x).T * e, divisor=float)


def repeat(theta: Array, advance: Part, steps: int) -> Array:
    for _ in range(steps):
        theta = advance(theta)
    return theta


def descend(
    theta: Array,
    x: Array,
    y: Array,
    alpha: float,
    steps: int = 1,
    move: Part = lambda theta, alpha, g: theta - alpha * g,
    order: Part = lambda theta, update: update(theta),
    loop: Part = repeat,
    **parts: Part,
) -> Array:
    update = partial(order, update=lambda t: move(t, alpha, gradient(t, x, y, **parts)))
    return loop(theta, update, steps)


def pick_alpha(
    alphas: Array,
    histories: Array,
    is_safe: Part = lambda J: (np.diff(J) <= 0).all(axis=1),
    score: Part = lambda alphas, J: J[:, -1],
    report: Part = lambda alphas, J, i: alphas[i],
) -> Array:
    scores = np.where(is_safe(histories), score(alphas, histories), np.inf)
    return report(alphas, histories, scores.argmin())


def descend_until(
    theta: Array,
    x: Array,
    y: Array,
    alpha: float,
    epsilon: float,
    max_steps: int,
    change: Part = lambda old, new, first, slope, alpha: abs(new - old),
    cap: Part = lambda max_steps: max_steps,
    at_stop: Part = lambda before, after: after,
    **parts: Any,
) -> Array:
    first = new = cost(theta, x, y)
    for _ in range(cap(max_steps)):
        before, theta = theta, descend(theta, x, y, alpha, **parts)
        old, new = new, cost(theta, x, y)
        if change(old, new, first, (before - theta) / alpha, alpha) < epsilon:
            return at_stop(before, theta)
    return theta


def momentum_step(
    theta: Array,
    velocity: Array,
    grad: Array,
    alpha: float,
    beta: float,
    remember: Part = lambda v, g, alpha, beta: beta * v + g,
    move: Part = lambda theta, alpha, old, new, g: theta - alpha * new,
    report: Part = lambda theta, old, new: (theta, new),
) -> Array:
    new = remember(velocity, grad, alpha, beta)
    return report(move(theta, alpha, velocity, new, grad), velocity, new)


def _in_turn(theta: Array, update: Part, way: int = 1) -> Array:
    """Update one parameter after another, each from the half-updated θ."""
    for j in range(len(theta))[::way]:
        theta = np.where(np.arange(len(theta)) == j, update(theta), theta)
    return theta


def _piling_up(theta: Array, advance: Part, steps: int, kept: float = 1) -> Array:
    """A loop whose running totals carry over from one step to the next."""
    move = 0 * theta
    for _ in range(steps):
        move = kept * move + advance(theta) - theta
        theta = theta + move
    return theta


def _one_example_at_a_time(theta: Array, x: Array, y: Array, alpha: float, steps: int = 1) -> Any:
    examples = list(zip(x[:, None], y[:, None])) * steps
    return reduce(lambda t, pair: t - alpha / len(x) * gradient(t, *pair), examples, theta)


def random_descent(random: Generator, m: int, examples: Part = random_line) -> tuple[Any, ...]:
    """A short run, with an α from far too small to past the limit."""
    theta, x, y = examples(random, m)
    steps = int(random.choice([1, 2, 3, 7, 25] if m < 100 else [2]))
    share = random.choice([0.001, 0.03, 0.3, 1.5, 2.6]) if steps < 25 else 1 / steps
    return theta, x, y, float(f"{share * m / np.sum(design(x) ** 2):.2g}"), steps


def _random_stop(random: Generator, m: int) -> tuple[Any, ...]:
    """ε is near some change in J, or just above J itself, which must not stop the run."""
    theta, x, y, alpha, _ = random_descent(random, min(m, 60))
    steps, then = int(random.integers(2, 30)), descend(theta, x, y, alpha, m % 7)
    change = abs(cost(then, x, y) - cost(descend(then, x, y, alpha), x, y))
    epsilon = 1.1 * (change if m != 3 else cost(descend(theta, x, y, alpha), x, y))
    return theta, x, y, alpha, float(f"{epsilon * random.uniform(0.9, 1):.3g}"), steps


def _random_sweep(random: Generator, size: int) -> tuple[Any, ...]:
    """Costs of any size that fall, stay level, and in some runs rise once. One run is safe."""
    runs, steps = random.integers(2, 8), min(size, 300)
    changes = -random.integers(0, 1000, (runs, steps)) * random.integers(0, 2, (runs, steps))
    for run in random.permutation(runs)[: random.integers(runs)]:
        changes[run, random.integers(steps)] = random.choice([1, 300])
    histories = 1000 * steps + np.cumsum(np.c_[np.zeros(runs), changes], axis=1)
    histories[:, 1:] -= random.permutation(runs)[:, None] / 10  # so that no two end level
    alphas = random.permutation([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3])[:runs]
    return alphas, histories * 10.0 ** random.choice([-7, -3, -2, 0, 6, 14])


# fmt: off
GRADIENT = [
    M("error-reversed", "Your gradient points the opposite way. The error is the prediction minus y, in that order.", penalty=lambda e: -e),
    M("squared-error", "The errors are still squared in your gradient. The square belongs to J, not to its slope.", penalty=np.square),
    M("absolute-error", "The errors have lost their signs, and the sign is what says which way is down.", penalty=abs),
    M("missing-m", "Your gradient is m times too large. It is an average over the examples, not a total.", divisor=lambda m: 1),
    M("extra-half", "Your gradient is half the right size. The 2 from the square has already cancelled the 2 in 2m.", divisor=lambda m: 2 * m),
    M("extra-two", "Your gradient is twice the right size. The 2 from the square cancels against the 2 in 2m.", divisor=lambda m: m / 2),
    M("times-m", "You multiply the sum by m, where the formula divides by it.", divisor=lambda m: 1 / m),
    M("m-is-parameter-count", "You divide by 2 however many examples there are. m is the length of x: not that of theta, and not a fixed number.", divisor=lambda m: 2),
    M("m-minus-one", "You divide by one example too few. m is the number of examples.", divisor=lambda m: m - 1),
    M("plain-sum-of-squares", "That is the gradient of the plain sum of squares, which is 2m times too large. J divides that sum by 2m.", divisor=lambda m: 1 / 2),
    *(M("column-minus-row", ALL_PAIRS, error=lambda t, x, y, how=how, axis=axis: how(hypothesis(t, x)[:, None] - y, axis)) for how, axis in product((np.sum, np.mean), (0, 1))),
    M("intercept-not-averaged", "The derivative for θ₀ is m times too large. Both sums need dividing.", divisor=lambda m: np.array([1, m])),
    M("slope-not-averaged", "The derivative for θ₁ is m times too large. Both sums need dividing.", divisor=lambda m: np.array([m, 1])),
    M("missing-x-factor", "Both derivatives come out the same. The one for θ₁ weighs each error by its x.", terms=lambda e, x, y: [e, e]),
    M("x-factor-on-both", "Both derivatives are weighed by x. θ₀ lifts every prediction alike, so its derivative is not.", terms=lambda e, x, y: [e * x, e * x]),
    M("y-factor", "The errors are weighed by y. What θ₁ multiplies in the hypothesis is x.", terms=lambda e, x, y: [e, e * y]),
    M("x-outside-sum", "You add the errors up before multiplying by x. Each error goes with its own x, inside the sum.", terms=lambda e, x, y: [e, e * x.mean()]),
    M("x-outside-sum", "You multiply the sum of the errors by the sum of x. Each error goes with its own x, inside one sum.", terms=lambda e, x, y: [e, e * x.sum()]),
    M("only-y-times-x", "In the derivative for θ₁, only y is multiplied by x. The whole error needs brackets around it.", terms=lambda e, x, y: [e, e + y - y * x]),
    M("derivatives-swapped", "The two derivatives have changed places. The one for θ₀ comes first, as in theta.", arrange=lambda g: g[::-1]),
    M("derivatives-added", "The two derivatives are added into one number. Each parameter needs its own.", arrange=np.sum),
    M("intercept-derivative-only", "You keep only the derivative for θ₀. There is one for θ₁ too; np.array needs both inside one pair of square brackets.", arrange=lambda g: g[0]),
    M("slope-derivative-only", "You keep only the derivative for θ₁. There is one for θ₀ too.", arrange=lambda g: g[1]),
]

GRADIENT_ALONE = [
    *lines.NOT_SUMMED,
    M("theta-factor", "The errors are weighed by θ₁. The derivative for a parameter uses what that parameter multiplies.", solution=lambda t, x, y: gradient(t, x, y)[0] * np.array([1, t[1]])),
    M("column-minus-row", ALL_PAIRS, solution=lambda t, x, y: design(x).T @ (hypothesis(t, x) - y[:, None]) / len(x)),
    M("column-minus-row", ALL_PAIRS, solution=lambda t, x, y: np.transpose([gradient(t, x, 0 * y + target) for target in y])),
]

UPDATE = [
    M("not-simultaneous", "θ₀ changes first, and the derivative for θ₁ then sees the new θ₀. Work out both derivatives before you change either parameter.", order=_in_turn),
    M("not-simultaneous", "θ₁ changes first, and the derivative for θ₀ then sees the new θ₁. Work out both derivatives before you change either parameter.", order=partial(_in_turn, way=-1)),
    M("uphill", "You add the gradient to θ. It points uphill, so descent has to go against it.", move=lambda t, a, g: t + a * g),
    M("missing-alpha", "You step by the whole gradient. The learning rate α has to shrink it.", move=lambda t, a, g: t - g),
    M("alpha-twice", "α is applied twice. Has the gradient already been multiplied by it?", move=lambda t, a, g: t - a * a * g),
    M("divided-by-alpha", "You divide by α, so a small rate makes a huge step. It should multiply.", move=lambda t, a, g: t - g / a),
    M("alpha-on-one", "α shrinks the step for only one of the two parameters.", move=lambda t, a, g: t - [a, 1] * g),
    M("alpha-on-one", "α shrinks the step for only one of the two parameters.", move=lambda t, a, g: t - [1, a] * g),
    M("move-without-theta", "θ is replaced by the move alone. Either the old θ is left out, or it cancels: step already returns the new θ, so its result is not to be subtracted.", move=lambda t, a, g: a * g),
    M("move-without-theta", "You keep the move alone, and the old θ is lost. The move should be subtracted from it.", move=lambda t, a, g: -a * g),
    M("subtraction-reversed", "θ is subtracted from the move. It should be the other way round.", move=lambda t, a, g: a * g - t),
    M("update-discarded", "θ comes back unchanged. Is the new value stored, and is that the variable that you return?", move=lambda t, a, g: t),
    M("intercept-not-updated", "θ₀ never moves. Both parameters need an update.", move=lambda t, a, g: t - a * g * [0, 1]),
    M("slope-not-updated", "θ₁ never moves. Both parameters need an update.", move=lambda t, a, g: t - a * g * [1, 0]),
    M("parameters-returned-swapped", "The new θ₀ and θ₁ have changed places. The intercept comes first.", order=lambda t, update: update(t)[::-1]),
    M("updates-per-example", "θ changes after every example. Batch descent first adds up over all of them, and then moves once.", solution=_one_example_at_a_time),
    M("column-minus-row", ALL_PAIRS, solution=lambda t, x, y, a, n=1: np.transpose([descend(t, x, 0 * y + target, a, n) for target in y])),
]

LOOP = [
    M("one-step-short", "You take one step too few. Count how many times your loop runs when steps is 1.", loop=lambda t, f, n: repeat(t, f, n - 1)),
    M("one-step-extra", "You take one step too many. Count how many times your loop runs when steps is 1.", loop=lambda t, f, n: repeat(t, f, n + 1)),
    M("one-step-only", "Only one step takes effect. Is the return inside the loop, or does every pass begin again from the first θ?", loop=lambda t, f, n: f(t)),
    M("stale-gradient", "Every step uses the gradient of the starting θ. It has to be worked out afresh wherever θ has got to.", loop=lambda t, f, n: t + n * (f(t) - t)),
    M("ignores-start", "You always start from zeros, not from the theta that was passed in.", loop=lambda t, f, n: repeat(0 * t, f, n)),
    M("stops-when-cost-rises", "Your loop stops when J rises. This one should take every step that it is asked for.", solution=lambda t, x, y, a, n: descend_until(t, x, y, a, 0, n, change=lambda old, new, *_: old - new)),
    M("two-steps-a-pass", "Each pass of your loop takes two steps. Is there a second update, or a loop over the parameters around the whole update?", loop=lambda t, f, n: repeat(t, f, 2 * n)),
    M("step-used-as-gradient", "You multiply the result of step by α and subtract it. It is not a gradient: it is already the new θ.", solution=lambda t, x, y, a, n: repeat(t, lambda now: now - a * descend(now, x, y, a), n)),
    M("total-not-reset", "Old gradients pile up from step to step. The running totals must go back to 0 inside the loop.", loop=_piling_up),
    M("total-not-reset", "Each gradient starts from the last one. The running totals must go back to 0 inside the loop.", solution=lambda t, x, y, a, n: _piling_up(t, lambda now: descend(now, x, y, a), n, 1 / len(x))),
]

PICK_ALPHA = [
    M("positions-shifted", "After the rising runs are dropped, positions no longer match those in alphas. Drop the same ones from both.", report=lambda a, J, i: a[(np.diff(J[:i]) <= 0).all(axis=1).sum()]),
    M("rise-overlooked", "You pick a run whose cost rose on the way. Such a run is out, however low it ends.", is_safe=lambda J: True),
    M("ends-compared", "You compare only the first and last costs of a run, so a rise in between is missed. Compare each cost with the one before.", is_safe=lambda J: J[:, -1] <= J[:, 0]),
    M("flat-rejected", "You reject a run whose cost stays level for a step. That is not a rise: it has arrived.", is_safe=lambda J: (np.diff(J) < 0).all(axis=1)),
    M("largest-alpha", "You pick the largest α whose cost never rises. Near the limit descent slows down again, so compare the final costs.", score=lambda a, J: -a),
    M("first-safe-alpha", "You return the first α whose cost never rises. A later one may end lower.", score=lambda a, J: np.arange(len(a))),
    M("lowest-not-updated", "You return the last α whose cost never rises. When you find a better run, remember its cost too.", score=lambda a, J: -np.arange(len(a))),
    M("early-cost", "You compare the runs by their cost after one step. Compare where they end.", score=lambda a, J: J[:, 1]),
    M("costs-added", "You compare the runs by the sum or mean of their costs. Compare only where they end.", score=lambda a, J: J.sum(axis=1)),
    M("first-step-overlooked", "A rise on the very first step is missed. Compare every cost with the one before.", is_safe=lambda J: (np.diff(J[:, 1:]) <= 0).all(axis=1)),
    M("last-step-overlooked", "A rise on the very last step is missed. Compare every cost with the one before.", is_safe=lambda J: (np.diff(J[:, :-1]) <= 0).all(axis=1)),
    M("only-last-step-tested", "You test only the last step for a rise. Compare every cost with the one before.", is_safe=lambda J: J[:, -1] <= J[:, -2]),
    M("last-alpha", "You always return the last α of the list. Is that the loop's variable, where you meant the best so far?", solution=lambda a, J: a[-1]),
    M("highest-cost", "You pick the run that ends highest. Lower is better.", score=lambda a, J: -J[:, -1]),
    M("returns-position", "You return the place of the best run, not its α.", report=lambda a, J, i: i),
    M("returns-cost", "You return the best final cost, not the α that reached it.", report=lambda a, J, i: J[i, -1]),
]

STOPPING = [
    M("never-stops-early", "Your loop always runs to max_steps. Is the change in J tested, and does the loop end when it is small?", change=lambda *_: np.inf),
    M("old-cost-not-updated", "Each cost is compared with the very first one. Remember the latest cost at the end of each pass.", change=lambda old, new, first, *_: abs(new - first)),
    M("old-cost-starts-at-zero", "The cost after the first step is compared with 0. Compare it with the cost of the starting θ.", change=lambda old, new, first, *_: abs(new - old * (old is not first))),
    M("first-step-not-tested", "The first step is never tested. Work out the cost of the starting θ before the loop.", change=lambda old, new, first, *_: np.inf if old is first else abs(new - old)),
    M("stops-at-once", "You stop after one step. Either the old and new cost are measured at the same θ, or every pass begins again from the first θ.", change=lambda *_: 0),
    M("rise-counts-as-small", "Your loop stops when J rises, however much. Compare the size of the change with epsilon, whatever its sign.", change=lambda old, new, *_: old - new),
    M("missing-abs", "Any fall in J stops your loop, because a negative change is below epsilon. Compare the size of the change.", change=lambda old, new, *_: new - old),
    M("test-reversed", "You stop when the change is large. The loop should go on until it is small.", solution=lambda t, x, y, a, eps, n: descend_until(t, x, y, a, -eps, n, change=lambda old, new, *_: -abs(new - old))),
    M("tests-cost-itself", "You wait for J itself to fall below epsilon, which it may never do. Test how much it changed.", change=lambda old, new, *_: new),
    *(M("tests-relative-change", "You stop on the change in J as a share of J. This rule tests the change itself.", change=lambda old, new, *_, i=i: abs(new - old) / (old, new)[i]) for i in (0, 1)),
    *(M("tests-gradient", "You stop when the gradient is small. That is a fair rule too, but this one tests the change in J.", change=lambda old, new, first, slope, alpha, p=p: norm(slope, p)) for p in (1, 2, np.inf)),
    *(M("tests-theta", "You stop when θ moves little. That is a fair rule too, but this one tests the change in J.", change=lambda old, new, first, slope, alpha, p=p: alpha * norm(slope, p)) for p in (1, 2, np.inf)),
    M("cost-without-half", "The J that you test is twice as large as it should be. The formula divides by 2m.", change=lambda old, new, *_: 2 * abs(new - old)),
    M("no-cap", "Your loop runs past max_steps. It has to end there even if J is still changing.", cap=lambda n: 5000),
    M("one-step-short", "At the cap you have taken one step too few.", cap=lambda n: n - 1),
    M("one-step-extra", "At the cap you have taken one step too many.", cap=lambda n: n + 1),
    M("last-step-dropped", "You return the θ from before the step that met your test. Keep that step, although it was small.", at_stop=lambda before, after: before),
]

MOMENTUM = [
    M("no-memory", "The new velocity is just the gradient. A share of the old velocity should carry over.", remember=lambda v, g, a, b: g),
    M("missing-beta", "All of the old velocity is kept, so nothing slows the ball. Where is β?", remember=lambda v, g, a, b: v + g),
    M("beta-on-gradient", "β multiplies the gradient. It should say how much of the old velocity is kept.", remember=lambda v, g, a, b: v + b * g),
    M("beta-on-both", "β multiplies the gradient too. Check your brackets.", remember=lambda v, g, a, b: b * (v + g)),
    M("averaged-form", "You weigh the gradient by 1 − β. Some books do, but this lecture adds the whole gradient.", remember=lambda v, g, a, b: b * v + (1 - b) * g),
    M("alpha-in-velocity", "α is inside your velocity. Some books do that, but here it comes in only when θ moves.", remember=lambda v, g, a, b: b * v + a * g),
    M("other-convention", "You subtract α times the gradient inside the velocity, and add that to θ. Some books do, but follow this lecture's two formulas.", remember=lambda v, g, a, b: b * v - a * g, move=lambda t, a, old, new, g: t + new),
    M("gradient-subtracted", "The gradient is subtracted from the velocity. Here it is added, and θ moves against the sum.", remember=lambda v, g, a, b: b * v - g),
    M("old-velocity", "θ moves with the old velocity. Update the velocity first.", move=lambda t, a, old, new, g: t - a * old),
    M("velocity-unused", "θ moves with the gradient, so the velocity has no effect.", move=lambda t, a, old, new, g: t - a * g),
    M("uphill", "You add the velocity to θ. It is made of gradients, which point uphill.", move=lambda t, a, old, new, g: t + a * new),
    M("missing-alpha", "θ moves by the whole velocity. The learning rate α has to shrink it.", move=lambda t, a, old, new, g: t - new),
    M("returned-swapped", "You return the velocity first. θ comes first.", report=lambda t, old, new: (new, t)),
    M("velocity-not-returned", "You return θ alone. The next step needs the new velocity too.", report=lambda t, old, new: t),
    M("old-velocity-returned", "You return the old velocity, so it never builds up.", report=lambda t, old, new: (t, old)),
]
# fmt: on

SLOPES = lines.LINE + lines.ERROR + lines.SUM + GRADIENT
STEP, DESCENT = SLOPES + UPDATE, SLOPES + UPDATE + LOOP
NEARLY_THERE = ([0.02, 0.01], [1, 2], [0.0303, 0.0404])
STEPS = [(*line, a) for line, a in zip([*LINES, NEARLY_THERE], [0.1, 0.07, 0.23, 0.15, 0.1])]
CREEP = (*LINES[0], 1e-6)  # hardly moves in a step, and is still moving after thousands
RUNS = [(*probe, steps) for probe, steps in zip([*STEPS, CREEP], [2, 5, 3, 9, 1, 2100])]
ROLLS = [
    ([1, 2], [4, -2], g, 0.1, beta) for g, beta in [([3, 5], 0.75), ([0, 0], 0.9), ([3, 5], 0)]
]
THE_COURSE = {"cu.hypothesis", "cu.cost", "cu.gradient", "cu.gradient_descent", "cu.sweep"}
UNAIDED = partial(Exercise, forbidden=THE_COURSE)

EXERCISES = {
    "gradient": UNAIDED(gradient, LINES, SLOPES + GRADIENT_ALONE, random_line),
    "step": UNAIDED(descend, STEPS, STEP, lambda *s: random_descent(*s)[:4], draw=step_paths),
    "gradient_descent": UNAIDED(descend, RUNS, DESCENT, random_descent, draw=descent_paths),
    "pick_alpha": Exercise(
        pick_alpha,
        [
            ([0.01, 0.1, 1], [[9, 8, 7], [9, 5, 3], [9, 20, 80]]),
            ([0.03, 0.1, 0.3, 0.5], [[9, 8, 7, 6], [9, 6, 4, 3], [9, 7, 6, 5], [9, 1, 1.5, 2]]),
            ([0.4, 0.2, 0.05], [[50, 40, 35, 30], [50, 12, 12, 12], [50, 30, 20, 15]]),
        ],
        PICK_ALPHA,
        random_probe=_random_sweep,
    ),
    "descend_until": Exercise(
        descend_until,
        [
            (*LINES[0], 0.05, 0.1, 50),
            (*LINES[0], 0.02, 0.0001, 3),
            (*LINES[0], 0.3, 0.01, 4),
            (*LINES[3], 0.1, 1e-11, 300),
            (*CREEP, 1e-9, 1200),
        ],
        STOPPING + [mistake for mistake in UPDATE if "solution" not in mistake.parts],
        random_probe=_random_stop,
        forbidden={"cu.gradient_descent"},
    ),
    "momentum_step": Exercise(momentum_step, ROLLS, MOMENTUM, shaped("m", "m", "m", "", "")),
}
