"""Python's error messages, put into a beginner's words beside the learner's own line."""

import linecache
import re
import traceback

from .exercise import Mistake

# The first pattern that is found in "ErrorType: message" gives the name and the explanation.
EXPLANATIONS = [
    (
        "^OutOfTime",
        "never-finishes",
        "Your function was still running after more than a second, so it was stopped. Does "
        "something inside the loop change what its condition tests, and is it sure to end?",
    ),
    (
        "TypeError.*'ellipsis'",
        "dots-left",
        "The three dots that stood in for your code are still there, here or in a function that "
        "this one calls.",
    ),
    (
        "^UnboundLocalError",
        "used-before-set",
        "A variable is used before it has a value. A running total needs one before the loop. "
        "And a variable with the name of a function, such as sum, hides that function.",
    ),
    (
        "name '[mn]' is not defined",
        "count-not-set",
        "The number of examples is not passed in. Work it out from the length of an argument.",
    ),
    (
        "^NameError",
        "unknown-name",
        "Python does not know this name. Check its spelling and capitals against the def line, "
        "and that you have run the cell that defines it, in this same notebook.",
    ),
    (
        r"bitwise_xor|for \^",
        "caret-for-power",
        "In Python ^ does not mean a power. Powers are written with two stars.",
    ),
    (
        "must be square|at least two-dimensional",
        "inverts-non-square",
        "Only a square matrix can be inverted or solved, and this one is not square. "
        "Which product in the formula is? In np.linalg.solve, the matrix comes first.",
    ),
    (
        "Singular matrix",
        "singular-matrix",
        "This matrix has no inverse. Check the order of the product, and that no column has "
        "been added twice.",
    ),
    (
        "could not be broadcast",
        "elementwise-shapes",
        "Ordinary arithmetic works entry by entry, and these two arrays do not pair up. Print the "
        "shape of each. Common causes: all of theta where one entry was meant, the wrong axis, "
        "arguments in the wrong order, or * for the matrix product @.",
    ),
    (
        "not aligned|matmul",
        "matrix-shapes",
        "In a matrix product the left side needs as many columns as the right side has rows. "
        "Print both shapes: is a transpose or a column of ones missing, or the order reversed?",
    ),
    (
        "multiply sequence|concatenate (list|tuple)|for .*'(list|tuple)'",
        "list-arithmetic",
        "Lists and tuples do not do arithmetic entry by entry. Turn this one into a NumPy array.",
    ),
    (
        "for .*'(builtin_function_or_method|function|method)'",
        "not-called",
        "A function is named but not called. It needs round brackets, with its arguments inside.",
    ),
    (
        "not iterable|iteration over a 0-d|has no len",
        "loops-over-a-number",
        "This is a single number, where Python needs several. To repeat something that many "
        "times, loop over a range.",
    ),
    (
        "as an integer|only integer|indices must be",
        "not-an-index",
        "A position or a count must be a whole number. Are you looping over the values "
        "themselves, where you meant their positions?",
    ),
    (
        "^IndexError|not subscriptable",
        "bad-index",
        "This position does not exist. Positions start at 0 and end one short of the length, "
        "and a 1-D array takes only one index.",
    ),
    (
        "not callable",
        "not-a-function",
        "Round brackets after a value try to call it. Is a * missing before them, should they "
        "be square, or has a variable taken the name of a function?",
    ),
    (
        "with a sequence|converted to Python scalars|truth value of an array",
        "array-for-number",
        "A whole array turned up where one number is needed. "
        "Is a sum or an index missing? To test every entry in an if, use np.all.",
    ),
    (
        "as a data type",
        "missing-square-brackets",
        "NumPy took your second value for a setting. It wants all the values in one list, "
        "inside square brackets.",
    ),
    (
        "NoneType",
        "uses-none",
        "A value here is None. It probably comes from a function that returns nothing, such as a "
        "list's append, which changes the list itself.",
    ),
    (
        "positional argument",
        "wrong-arguments",
        "A function got more or fewer arguments than it takes. Check its def line; the functions "
        "of cu take one Dataset in place of x and y.",
    ),
    (
        "to unpack",
        "wrong-unpacking",
        "There are more or fewer names on the left than there are values on the right.",
    ),
    (
        "^RecursionError",
        "calls-itself",
        "The function calls itself without end. Did you mean to call another one?",
    ),
    (
        "^ZeroDivisionError",
        "divides-by-zero",
        "Something is divided by 0. Print the divisor just before this line.",
    ),
    (
        "module 'numpy' has no attribute",
        "not-in-numpy",
        "NumPy has nothing of that name. Check the spelling; inv and solve are in np.linalg.",
    ),
    (
        "^AttributeError",
        "no-such-attribute",
        "The value before the dot has nothing of that name. Check the spelling, and whether it "
        "is a NumPy array or a plain list or number.",
    ),
]


def explain(error: BaseException) -> Mistake:
    said = f"{type(error).__name__}: {error}".strip()
    unexplained = (type(error).__name__, "Your function stopped with an error.")
    name, sentence = next((e[1:] for e in EXPLANATIONS if re.search(e[0], said)), unexplained)
    quote = "" if name == "never-finishes" else f"\nPython said: {said}"
    return Mistake(name, sentence + _learners_line(error) + quote)


def _learners_line(error: BaseException) -> str:
    """The deepest line of the learner's own code, rather than one inside NumPy."""
    frames = list(traceback.walk_tb(error.__traceback__))[1:]  # the first is the checker's
    own = [(frame, line) for frame, line in frames if frame.f_globals is frames[0][0].f_globals]
    if not own:
        return ""
    frame, line = own[-1]
    source = linecache.getline(frame.f_code.co_filename, line).strip()
    name = frame.f_code.co_qualname.split(".<locals>.<")[0]  # not <listcomp>, but its function
    return f"\nIt was at line {line}, in {name.split('.')[-1]}" + (
        f":\n    {source}" if source else "."
    )
