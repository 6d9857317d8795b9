"""The account of a crash: where it happened, and whether this machine is to blame rather than the student.

A *lack* is something that the student's machine had or allowed, and ours does not. A statement that fails for
a lack is skipped, and the names that it would have set are bound to a `Missing`, so that the rest still runs.
"""

import ast
import errno
import re
import sys
import traceback
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

from grader.runtime.protocol import Lack, RunError

SKIPS, MISSING = "__skips__", "__missing__"  # the builtins that `skipping` writes calls to
# Where people keep their files, on Windows, macOS, Linux, Colab and Kaggle.
FOREIGN_PATH = re.compile(r"[a-zA-Z]:[/\\]|\\\\|~|/(Users|home|content|kaggle|Volumes|mnt|media)(/|$)")

_FORBIDDEN = (errno.EPERM, errno.EACCES, errno.ENOSYS)
_ONE_ITEM = "only 0-dimensional"  # NumPy 2.4 no longer takes an array of one item for a number
# Patterns on an error's text.
_LACKS = {
    Lack("older", "NumPy"): rf"was removed in the NumPy|was a deprecated alias|{_ONE_ITEM}|np.sum\(generator"
    r"|'numpy' has no attribute '(trapz|in1d|product|alltrue|row_stack)'",
    Lack("older", "pandas"): r"'(DataFrame|Series)' object has no attribute '(append|iteritems|applymap)'"
    r"|fillna\(\) got an unexpected keyword argument 'method'|keyword argument 'delim_whitespace'",
    Lack("older", "Matplotlib"): r"'matplotlib.cm' has no attribute '(get|register)_cmap'"
    r"|'seaborn[\w-]*' is not a valid package style",
    Lack("older", "scikit-learn"): r"`load_boston` has been removed",
    Lack("newer", "Python"): r"'(itertools|math|random|statistics|copy|warnings|os)' has no attribute "
    r"'(batched|sumprod|fma|binomialvariate|kde|replace|deprecated|process_cpu_count)'"
    r"|name '(batched|sumprod|fma|override|ReadOnly|TypeIs|deprecated|Placeholder)' from"
    r"|'int' object has no attribute 'is_integer'|'PosixPath' object has no attribute 'walk'"
    r"|'calendar' has no attribute '(Month|Day)'",
    Lack("system", "Windows"): r"'(os|ctypes)' has no attribute '(startfile|windll|WinDLL)'",
    Lack("display"): r"no display name|Cannot load backend",
    Lack("locale"): r"unsupported locale setting",
    Lack("permission"): r"Max retries exceeded",
}


def explain(error: BaseException, files: Container[str]) -> RunError:
    """`files` are the student's scripts: the place is the last of their lines that was reached."""
    frames = [each for each in traceback.walk_tb(error.__traceback__) if each[0].f_code.co_filename in files]
    file, line = (frames[-1][0].f_code.co_filename, frames[-1][1] or 0) if frames else ("", 0)
    if isinstance(error, SyntaxError) and error.filename and error.filename in files:
        file, line = error.filename, error.lineno or 0
    if isinstance(error, MemoryError):
        return RunError("memory", file=file, line=line)
    text = ""
    with suppress(BaseException):
        text = str(error)[:300].encode(errors="replace").decode()
    name, *bases = (kind.__name__[:50] for kind in type(error).__mro__[:-1][:12])
    lack = _lack(error, text)
    is_absence = lack or isinstance(error, ImportError | OSError)
    return RunError("lacks" if is_absence else "raised", name, text, file, line, tuple(bases), lack)


def _lack(error: BaseException, text: str) -> Lack | None:
    if isinstance(error, ModuleNotFoundError):
        return Lack("module", str(error.name or text)[:100])
    if isinstance(error, OSError):
        if isinstance(error.filename, str) and FOREIGN_PATH.match(error.filename):
            return Lack("file", error.filename[:100].encode(errors="replace").decode())
        if error.errno in _FORBIDDEN or type(error).__name__ in ("gaierror", "URLError"):
            return Lack("permission")
        if error.errno in (errno.ENOTTY, errno.ENXIO):
            return Lack("system", "tty")
    if isinstance(error, ValueError | KeyError | ZeroDivisionError | IndexError | NameError):
        return None  # the usual mistakes, which need no search
    return next((lack for lack, pattern in _LACKS.items() if re.search(pattern, text)), None)


def is_array_misused(error: BaseException, trees: Mapping[str, ast.Module]) -> bool:
    """Whether a long array was given for a number. NumPy words that as it does a one-item array."""
    frame, line = [*traceback.walk_tb(error.__traceback__)][-1]
    if _ONE_ITEM not in str(error) or frame.f_code.co_filename not in trees:
        return False
    sizes = set()
    for node in ast.walk(trees[frame.f_code.co_filename]):
        if isinstance(node, ast.Call) and node.lineno == line and node.args:
            converts = re.fullmatch(r"int|float|math\.\w+", ast.unparse(node.func))
            if converts and not any(isinstance(part, ast.Call) for part in ast.walk(node.args[0])):
                with suppress(Exception):
                    sizes.add(eval(ast.unparse(node.args[0]), frame.f_globals, frame.f_locals).size)
    return bool(sizes) and 1 not in sizes


def handlers(tree: ast.Module) -> Iterator[tuple[range, set[str]]]:
    """The lines under each `try`, `suppress` or `raises`, and the names of the errors that it catches."""
    for node in ast.walk(tree):
        kinds: list[ast.expr]
        if isinstance(node, ast.Try | ast.TryStar):
            kinds = [handler.type or ast.Name("BaseException") for handler in node.handlers]
        elif isinstance(node, ast.With):
            calls = (item.context_expr for item in node.items if isinstance(item.context_expr, ast.Call))
            guards = (
                call for call in calls if ast.unparse(call.func).lower().endswith(("suppress", "raises"))
            )
            kinds = [argument for call in guards for argument in call.args]
        else:
            continue
        names = set(re.findall(r"\w+", " ".join(map(ast.unparse, kinds)).replace("IOError", "OSError")))
        yield range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1), names


def is_caught(
    kind: type[BaseException], frame: FrameType | None, guards: Mapping[str, list[tuple[range, set[str]]]]
) -> bool:
    """Whether one of `guards`, the `handlers` of each script, would catch such an error raised in `frame`."""
    names = {each.__name__ for each in kind.__mro__}
    while frame is not None:
        for lines, caught in guards.get(frame.f_code.co_filename, ()):
            if frame.f_lineno in lines and names & caught:
                return True
        frame = frame.f_back
    return False


class Missing:
    """In place of a value that could not be made. Any use of it raises the error that prevented it."""

    def __init__(self, error: BaseException) -> None:
        vars(self)["__error__"] = error

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # asked by our own inspection, not by the student
            raise AttributeError(name)
        self()

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise vars(self)["__error__"].with_traceback(None)

    __hash__ = object.__hash__


_OPERATORS = "add sub mul truediv floordiv mod pow matmul and or xor"
_USES = "setattr getitem setitem iter len bool str repr int float index abs neg round enter exit"
for _name in f"{_USES} eq ne lt le gt ge {_OPERATORS} r{_OPERATORS.replace(' ', ' r')}".split():
    setattr(Missing, f"__{_name}__", Missing.__call__)


def missing(module: str = "") -> object:
    """For the error being handled. `import a.b` binds `a`, which is kept if only `b` is absent."""
    error = sys.exc_info()[1]
    assert error is not None
    return sys.modules.get(module) or Missing(error)


def skipping(body: list[ast.stmt], *, only_imports: bool) -> list[ast.stmt]:
    """Puts each simple statement under `try: ... except __skips__(): name = __missing__()`."""
    made: list[ast.stmt] = []
    for node in body:
        for holder in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
            for field in ("body", "orelse", "finalbody"):
                if statements := getattr(holder, field, None):
                    setattr(holder, field, skipping(statements, only_imports=only_imports))
        match node:
            case ast.Import() | ast.ImportFrom() if getattr(node, "module", "") != "__future__":
                for alias in node.names:  # apart, so that one that is absent does not cost the others
                    single = type(node)(**{**dict(ast.iter_fields(node)), "names": [alias]})
                    name = alias.asname or alias.name.partition(".")[0]
                    kept = name if isinstance(node, ast.Import) and not alias.asname else ""
                    made.append(_skippable(ast.copy_location(single, node), [name] * (name != "*"), kept))
            case ast.Expr(ast.Call()) | ast.ClassDef() | ast.FunctionDef() if not only_imports:
                made.append(_skippable(node, [node.name] if hasattr(node, "name") else []))
            case ast.Assign(targets) if not only_imports:
                parts = (part for target in targets for part in getattr(target, "elts", [target]))
                made.append(_skippable(node, [part for part in parts if not isinstance(part, ast.Starred)]))
            case _:
                made.append(node)
    return made


def _skippable(node: ast.stmt, targets: list[Any], module: str = "") -> ast.stmt:
    stores = [ast.Name(each, ast.Store()) if isinstance(each, str) else each for each in targets]
    value = ast.Call(ast.Name(MISSING, ast.Load()), [ast.Constant(module)], [])
    is_import = ast.Constant(isinstance(node, ast.Import | ast.ImportFrom))
    handler = ast.ExceptHandler(
        ast.Call(ast.Name(SKIPS, ast.Load()), [is_import], []),
        None,
        [ast.Assign(stores, value) if stores else ast.Pass()],
    )
    ast.fix_missing_locations(ast.copy_location(handler, node))
    return ast.copy_location(ast.Try([node], [handler], [], []), node)
