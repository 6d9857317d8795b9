"""Brings a judge from an earlier release up to date with `grader.watching`, when it is opened."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

_RENAMED = {
    "Function": "LoopingFunction",
    "Plan": "RunPlan",
    "Series": "LoopTrace",
    "Trial": "LoopTrial",
    "clock": "trace_index",
    "series": "traces",
    "slots": "variables",
    "spot": "location",
}
_OLD_NAMES = re.compile(rb"grader\.watching import (\([^)]*|.*)\b(Plan|Series|Trial)\b|scenarios\.is_update")
_NAME_FIELDS = ("id", "attr", "arg", "name")

# A judge now defines what an update of its algorithm looks like. In format 1 the engine supplied this test.
_UPDATES = """
import ast as _ast
from grader.runtime.loops.instrument import identifiers as _identifiers

def _is_update(node):
    if isinstance(node, (_ast.ListComp, _ast.GeneratorExp, _ast.Return)):
        value = node.value if isinstance(node, _ast.Return) else node.elt
        sums = [p for p in _ast.walk(value or node) if type(getattr(p, "op", 0)) in (_ast.Add, _ast.Sub)]
        terms = [p.right for p in sums if isinstance(p, _ast.BinOp) and isinstance(p.right, _ast.BinOp)]
        return any(isinstance(getattr(term.left, "op", 0), _ast.Mult) for term in terms)
    if not isinstance(node, (_ast.Assign, _ast.AugAssign)):
        return False
    is_plain = isinstance(node, _ast.Assign)
    target = node.targets[0] if is_plain else node.target
    names = {*_identifiers(target), *_identifiers(target, _ast.Store)}
    kinds = [type(part) for part in _ast.walk(node.value)]
    if _ast.Mult not in kinds or (is_plain and names.isdisjoint(_identifiers(node.value))):
        return False
    subtracts = isinstance(getattr(node, "op", None) or getattr(node.value, "op", None), _ast.Sub)
    is_compound = kinds.count(_ast.Mult) > 1 or _ast.ListComp in kinds
    return not isinstance(target, _ast.Name) or is_compound or subtracts
"""


# The perceptron's judge of 0.2.0 chose its lines with helpers that are gone. That choice decides no verdict.
_LINES = "exercises/perceptron/lines.py"
_PLAIN_LINES = b"""
from grader.watching import Finding, say, update_places

def fault_lines(trainer, fault=None):
    places = update_places(trainer.watcher, trainer.loop, trainer.learnt)[:2]
    loop = Finding(say("lab.learn.here"), trainer.watcher.place(trainer.loop))
    return tuple(Finding(say("lab.learn.correction"), place) for place in places) or (loop,)

def ending_lines(trainer):
    return (Finding(say("lab.stop.here"), trainer.outer_place),)
"""


def has_old_lines(course: Path) -> bool:
    return (course / _LINES).is_file() and b"StepTraits" in (course / _LINES).read_bytes()


def is_outdated(course: Path) -> bool:
    """Whether a course uses names that `grader.watching` no longer has. A pack says so by its format."""
    paths = course.glob("exercises/**/*.py")
    return has_old_lines(course) or any(_OLD_NAMES.search(path.read_bytes()) for path in paths)


def migrated(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """The new content of each file that must change, by name. Without a custom judge there is none."""
    if has_old_lines(folder):
        return {_LINES: _PLAIN_LINES}
    trees = {name: ast.parse((folder / name).read_bytes()) for name in _modules(folder, names)}
    watching = {name for name, tree in trees.items() if _imports(tree, "watching")}
    # A judge's modules pass these objects to one another, so its whole folder takes the new names. The
    # `Series` of `grader.authoring` is another class.
    folders = {PurePosixPath(name).parent for name in watching}
    beside = {
        name
        for name in trees
        if PurePosixPath(name).parent in folders and not _imports(trees[name], "authoring")
    }
    judge = {name: trees[name] for name in watching | beside}
    return {name: ast.unparse(tree).encode() for name, tree in judge.items() if _rename(tree) | _adapt(tree)}


def _modules(folder: Path, names: Iterable[str]) -> list[str]:
    """The listed Python files that really are inside the pack: a manifest could name any path."""
    inside = {path.relative_to(folder).as_posix() for path in folder.glob("*/**/*.py")}
    return [name for name in names if name in inside and name.startswith(("exercises/", "reference/"))]


def _imports(tree: ast.Module, module: str) -> bool:
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    return any("grader" in (text := ast.unparse(node)) and module in text for node in imports)


def _rename(tree: ast.Module) -> bool:
    changed = False
    for node in _renameable(tree):
        for field in _NAME_FIELDS:
            if (old := getattr(node, field, None)) in _RENAMED:
                setattr(node, field, _RENAMED[old])
                changed = True
    return changed


def _renameable(tree: ast.Module) -> Iterator[ast.AST]:
    """Every node except the keywords of `say` and `dataclass`, where `series` or `slots` means something
    else.
    """
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    kept = {
        id(k) for call in calls if getattr(call.func, "id", "") in ("say", "dataclass") for k in call.keywords
    }
    return (node for node in ast.walk(tree) if id(node) not in kept)


class _Updates(ast.NodeTransformer):
    is_used = False

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if ast.unparse(node) != "scenarios.is_update":
            return self.generic_visit(node)
        self.is_used = True
        return ast.Name("_is_update", ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) == "scenarios.looping_functions" and len(node.args) == 1:
            node.args.append(ast.parse("lambda tree: filter(_is_update, _ast.walk(tree))", mode="eval").body)
            self.is_used = True
        return self.generic_visit(node)


def _adapt(tree: ast.Module) -> bool:
    (updates := _Updates()).visit(tree)
    tree.body += ast.parse(_UPDATES).body if updates.is_used else []
    return updates.is_used
