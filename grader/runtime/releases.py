"""Recognises code that works with another release of Python or of a library, which the student may have."""

import ast
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import FrameType, ModuleType

from grader.runtime.protocol import Lack, RunError, Source

_PANDAS = Lack("older", "pandas")
_MODULES = {"scikit-learn": "sklearn", "Python": "sys"}  # where that is not the name in lower case
_ONE_ITEM = "only 0-dimensional"  # NumPy 2.4 no longer accepts a one-item array in place of a number
# The texts of the errors that such code gives here.
_ERRORS = {
    Lack("older", "NumPy"): (
        rf"was removed in the NumPy|was a deprecated alias|{_ONE_ITEM}|np.sum\(generator",
        r"'numpy' has no attribute '(trapz|in1d|(cum)?product|alltrue|row_stack|math|msort)'",
        r"ndarray' object has no attribute '(ptp|itemset|tostring)'",
        r"(tile|reshape|histogram)\(\) got an unexpected keyword argument '(interpolation|newshape|normed)'",
        r"Unable to avoid copy|arrays to stack must be passed as|Python integer \S+ out of bounds for u?int",
    ),
    _PANDAS: (
        r"'(DataFrame|Series)' object has no attribute "
        r"'(append|iteritems|applymap|mad|pad|backfill|first|last|ravel|is_monotonic|swapaxes|lookup)'",
        r"'Datetime\w+' object has no attribute 'week|'pandas' has no attribute '(value_counts|np|datetime)'",
        r"fillna\(\) got an unexpected keyword argument 'method'|Can not interpolate with method=",
        r"argument '(delim_whitespace|(error|warn)_bad_lines|squeeze|date_parser|infer_datetime_format)'",
        r"(concat|read_csv|DataFrame.(drop(na)?|sort_values|any|pivot)|StringMethods.split)\(\) takes .* but",
        r"no longer supported for offsets|Invalid frequency: \d*(A|H|T|S|AS)\b|Multi-dimensional indexing",
        r"errors must be one of 'raise'|invalid error value specified|Cannot subset columns with a tuple",
        r"Invalid value .* for dtype|argument must be a string.*, not 'Series'",
        r"Cannot perform reduction .* with string dtype|dtype 'str' does not support operation",
    ),
    Lack("older", "Matplotlib"): (
        r"'matplotlib.(cm|pyplot)' has no attribute '((get|register)_cmap|plot_date)'",
        r"'seaborn[\w-]*' is not a valid package style|keyword grid_b is not|^[xy] must be a sequence",
        r"(boxplot|gca|stem)\(\) got an unexpected .* '(labels|projection|use_line_collection)'",
        r"has no attribute '(legendHandles|w_[xyz]axis|tostring_rgb)'|'QuadContourSet' .* 'collections'",
    ),
    Lack("older", "SciPy"): (
        r"'(simps|(cum)?trapz|romberg|derivative|binom_test)' from 'scipy|removed in SciPy",
        r"'scipy[\w.]*' has no attribute '(simps|(cum)?trapz|romberg|derivative|binom_test|pi|sqrt|array)'",
    ),
    Lack("older", "scikit-learn"): (
        r"`load_boston` has been removed|'plot_(confusion_matrix|roc_curve)'|attribute 'get_feature_names'",
        r"got an unexpected keyword argument '(squared|multi_class|base_estimator|affinity)'",
        r"(OneHotEncoder|Regression|TSNE).__init__\(\) got an unexpected .* '(sparse|normalize|n_iter)'",
        r"parameter of \w+ must be .* Got '(none|auto|log)' instead|'liblinear' solver does not support",
    ),
    Lack("older", "Python"): (
        r"'collections' has no attribute '(Iterable|Callable|(Mutable)?Mapping|Sequence)'",
        r"Population must be a sequence",
    ),
    Lack("newer", "Python"): (
        r"'(itertools|math|random|statistics|copy|warnings|os)' has no attribute "
        r"'(batched|sumprod|fma|binomialvariate|kde|replace|deprecated|process_cpu_count)'",
        r"name '(batched|sumprod|fma|override|ReadOnly|TypeIs|deprecated|Placeholder)' from",
        r"'(heap(ify|push|pop|replace|pushpop)_max|uuid[678]|from_number|PatternError|is_(not_)?none)'",
        r"'int' object has no attribute 'is_integer'|'PosixPath' object has no attribute '(walk|full_match)'",
        r"passed to Fraction.__format__|'calendar' has no attribute '(Month|Day)'",
    ),
}
# Code to which pandas 3 gives another result, with no error or warning.
_CHANGED_IN_PANDAS_3 = (
    r"dtypes? *[!=]= *['\"]?(object|O)\b",  # text has a type of its own
    r"\.(agg|aggregate|transform)\(.*\bnp\.(std|var)\b",  # NumPy's is now used, which divides by n
    r"\.(stack|pct_change)\(\)",  # missing values are kept
    r"\.groupby\([^()]*\)\.apply\(",  # the key's column is left out
)
# A name for a column. Changing it in place used to change the table.
_COLUMN = re.compile(r"^[ \t]*(\w+) *= *\w+(?:\[['\"][^'\"\n]*['\"]\]|\.\w+)[ \t]*(?:#.*)?$", re.MULTILINE)
_CHANGE_OF = r"^\s*(?:{})(?:(?:\.i?(?:loc|at))?\[.*\] *[-+*/]?=(?!=)| *[-+*/]=|\.\w+\(.*inplace *= *True)"
_GROUPING = r"\.(groupby|pivot_table)\((?!.*observed)"  # with categories, the empty ones are left out


def lack_behind(
    error: BaseException, text: str, trees: Callable[[], Mapping[str, ast.Module]]
) -> Lack | None:
    """The release in which the code would not have given this error, whose message is `text`.

    `trees` gives the student's scripts.
    """
    if isinstance(error, KeyError):
        return _PANDAS if _is_position_in_a_series(error) else None
    if isinstance(error, ZeroDivisionError | IndexError | NameError):
        return None  # the usual mistakes, which need no search
    if isinstance(error, ValueError) and text.endswith("is read-only"):  # as a table's `values` now are
        names = (
            each for frame, _ in traceback.walk_tb(error.__traceback__) for each in frame.f_locals.values()
        )
        return _PANDAS if any(type(each).__module__.startswith("pandas") for each in names) else None
    if text.startswith("could not convert") and _pandas_frame(error, "DataFrame.corr", "DataFrame.cov"):
        return _PANDAS  # they used to leave out the columns of text
    if type(error.__cause__) is TypeError and _ONE_ITEM in str(error.__cause__):
        text = _ONE_ITEM
    if _ONE_ITEM in text and _is_array_misused(error, trees()):
        return None
    # Compiling takes milliseconds, so it is done only for the libraries in use.
    used = (lack for lack in _ERRORS if _MODULES.get(lack.name, lack.name.lower()) in sys.modules)
    return next((lack for lack in used if re.search("|".join(_ERRORS[lack]), text)), None)


def _is_position_in_a_series(error: KeyError) -> bool:
    """Before pandas 3, `counts[0]` was the first item of a Series whose labels are not numbers."""
    if not (frame := _pandas_frame(error, "Series.__getitem__")):
        return False
    series, key = frame.f_locals["self"], frame.f_locals["key"]
    is_whole = hasattr(key, "__index__") and series.index.dtype.kind not in "iuf"
    return bool(is_whole and -len(series) <= key < len(series))


def _pandas_frame(error: BaseException, *methods: str) -> FrameType | None:
    """The call of one of these methods in which the error arose."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return next(
        (f for f in frames if f.f_code.co_qualname in methods and "pandas" in f.f_code.co_filename), None
    )


def _is_array_misused(error: BaseException, trees: Mapping[str, ast.Module]) -> bool:
    """Whether an array of several items was used as a number, which is an error in every version of NumPy.

    NumPy's message is the same as for a one-item array, which older versions accepted, so this evaluates what
    the failing line converts or stores, to find its size.
    """
    frame, line = [*traceback.walk_tb(error.__traceback__)][-1]
    sizes = set()
    for node in ast.walk(trees[frame.f_code.co_filename]) if frame.f_code.co_filename in trees else ():
        match node:
            case ast.Call(function, [value, *_]) if re.fullmatch(
                r"int|float|math\.\w+", ast.unparse(function)
            ):
                pass
            case ast.Assign([ast.Subscript()], value) | ast.AugAssign(ast.Subscript(), _, value):
                pass
            case _:
                continue
        if node.lineno == line and not any(isinstance(part, ast.Call) for part in ast.walk(value)):
            with suppress(Exception):
                sizes.add(eval(ast.unparse(value), frame.f_globals, frame.f_locals).size)
    return bool(sizes) and 1 not in sizes


def report_chained_assignments(pandas: ModuleType, note: Callable[[FrameType, Lack], object]) -> None:
    """Since pandas 3, neither `table["a"][0] = 1` nor `table["a"].fillna(0, inplace=True)` has an effect.

    It only warns, and many scripts silence warnings, so `note` is called as the warning is made.
    """

    def made(warning: Warning, *_: object) -> None:
        method = sys._getframe(1)
        changed = method.f_locals.get("self")
        # In `table[mask]["a"] = 1`, it is a table that changes. That never had an effect.
        is_column = isinstance(changed, pandas.Series) or getattr(getattr(changed, "obj", 0), "ndim", 0) == 1
        if is_column and method.f_back:
            note(method.f_back, _PANDAS)

    if _is_pandas_3():
        pandas.errors.ChainedAssignmentError.__init__ = made


def changed_lines(sources: Sequence[Source]) -> Iterator[RunError]:
    """The lines whose meaning has changed in the installed pandas."""
    for source in (each for each in sources if "pandas" in each.text and _is_pandas_3()):
        has_categories = bool(re.search(r"\bq?cut\(|Categorical|['\"]category['\"]\)", source.text))
        columns = "|".join(_COLUMN.findall(source.text)[:200])
        changes = [_CHANGE_OF.format(columns)] * bool(columns)
        pattern = "|".join((*_CHANGED_IN_PANDAS_3, *[_GROUPING] * has_categories, *changes))
        for number, line in enumerate(source.text.split("\n"), 1):
            if re.search(pattern, line[:1000].partition("#")[0]):
                yield RunError("lacks", file=source.file, line=number, lack=_PANDAS)


def _is_pandas_3() -> bool:
    return int(getattr(sys.modules.get("pandas"), "__version__", "0").partition(".")[0]) >= 3
