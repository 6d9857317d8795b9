"""Writes a new course: a small sample to edit, or one made from existing tests."""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path

from grader.author.schema import KINDS, schema_text
from grader.course.statement import escaped
from grader.model.errors import UserError
from grader.model.imports import imports_in
from grader.model.messages import say
from grader.model.text import decode
from grader.model.yaml_tree import dump_yaml

_TEMPLATE = Path(__file__).resolve().parents[1] / "course" / "template"
MOST_FILES = 20_000
POINTS = 10

_TEST_AFFIX = re.compile(r"^tests?(_|$)|_tests?$", re.IGNORECASE)
_TEST_FOLDERS = ("test", "tests")
_LITTER = {".git", "__pycache__", "node_modules", "site-packages", ".pytest_cache"}
# Where a solution may be, relative to the exercise's folder, the likeliest first.
_SOLUTIONS = """
    .meta/example.py .meta/exemplar.py {0}_solution.py solution_{0}.py {0}_sol.py solution/{0}.py
    solutions/{0}.py reference/{0}.py solution.py ../solution/{0}.py ../solutions/{0}.py {0}.py src/{0}.py
"""
_STATEMENTS = (".docs/introduction.md", ".docs/instructions.md", ".docs/instructions.append.md")
_SCHEMA = "# yaml-language-server: $schema={}schema/{}.json\n"


def write_course(folder: Path, tests: Path | None = None) -> list[str]:
    """Writes the course, and never over a file. Returns the exercises for which `tests` had no solution."""
    if tests:
        files, unsolved = course_from_tests(tests)
    else:
        templates = sorted(_TEMPLATE.rglob("*.in"))
        files = {
            path.relative_to(_TEMPLATE).with_suffix("").as_posix(): path.read_bytes() for path in templates
        }
        unsolved = []
    files |= {f"schema/{kind}.json": schema_text(kind).encode() for kind in KINDS}
    if taken := [folder / name for name in ("exercises", *files) if (folder / name).exists()]:
        raise UserError(say("course.exists", path=str(taken[0])))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return unsolved


@dataclass(frozen=True)
class _Suite:
    path: Path
    tree: ast.Module

    @property
    def home(self) -> Path:
        """The exercise's folder."""
        return self.path.parents[self.path.parent.name.lower() in _TEST_FOLDERS]

    def local_imports(self) -> list[str]:
        """The modules that it imports, other than libraries. Its own name comes first."""
        named = _TEST_AFFIX.sub("", self.path.stem)
        tops = dict.fromkeys(each.module.partition(".")[0] for each in imports_in(self.tree))
        local = (top for top in tops if top == named or self.solution(top, own=True) or not _is_library(top))
        return sorted(filter(None, local), key=lambda top: (top != named, top.lower().startswith("test")))

    def solution(self, module: str, own: bool = False) -> Path | None:
        """The solution file for a module. With `own`, only a file that has the module's name in its own."""
        names = (name for name in _SOLUTIONS.format(module).split() if not own or module in name)
        return next((self.home / name for name in names if (self.home / name).is_file()), None)

    def beside(self, name: str) -> Path | None:
        return next(
            (folder / name for folder in (self.path.parent, self.home) if _is_file(folder / name)), None
        )


def course_from_tests(source: Path) -> tuple[dict[str, bytes], list[str]]:
    """The course's files, and the exercises for which no solution was found."""
    suites = list(_suites(source))
    if not suites:
        raise UserError(say("new.no-tests", folder=str(source)))
    files: dict[str, bytes] = {}
    ids: list[str] = []
    for suite in suites:
        if not (modules := suite.local_imports()):
            raise UserError(say("new.no-program", file=str(suite.path)))
        is_alone = suite.home != source and sum(other.home == suite.home for other in suites) == 1
        names = (suite.home.name if is_alone else modules[0], f"{suite.home.name}-{suite.path.stem}")
        words = (re.sub(r"[^\w-]+", "-", name) for name in (*names, f"{names[1]}-{len(ids)}"))
        ids.append(next(id for id in words if id not in (*ids, "course", "messages", "anchors")))
        files |= _exercise(ids[-1], suite, modules)
    title = source.resolve().name
    settings = {"title": title, "assignments": {"all": {"title": title, "exercises": ids}}}
    files["exercises/course.yaml"] = dump_yaml(settings, _SCHEMA.format("../", "course"))
    return files, [id for id in ids if f"reference/{_module_name(id)}.py" not in files]


def _suites(source: Path) -> Iterator[_Suite]:
    for count, path in enumerate(sorted(source.rglob("*.py"))):
        if count > MOST_FILES:
            raise UserError(say("new.too-many", folder=str(source), most=MOST_FILES))
        parts = path.relative_to(source).parts
        if _TEST_AFFIX.search(path.stem) and not any(
            part in _LITTER or part.startswith(".") for part in parts
        ):
            try:
                tree = ast.parse(path.read_bytes(), str(path))
            except SyntaxError as error:
                raise UserError(
                    say("tests.spec.syntax", file=str(path), line=error.lineno or 1, problem=error.msg)
                ) from None
            if any(
                re.match("test", getattr(node, "name", ""))
                for node in ast.walk(tree)
                if hasattr(node, "body")
            ):
                yield _Suite(path, tree)


def _exercise(id: str, suite: _Suite, modules: list[str]) -> dict[str, bytes]:
    program, *helpers = modules
    criterion: dict[str, object] = {"check": "tests", "suite": suite.path.name, "points": POINTS}
    copies = {suite.path.name: suite.path}
    if conftest := suite.beside("conftest.py"):
        copies["conftest.py"] = conftest
    files = {}
    if solution := suite.solution(program):
        criterion["reference"] = f"reference.{_module_name(id)}"
        files[f"reference/{_module_name(id)}.py"] = solution.read_bytes()
        if (starter := suite.beside(f"{program}.py")) and starter.read_bytes() != solution.read_bytes():
            criterion["starter"] = "starter.py"
            copies["starter.py"] = starter
    trees = [suite.tree, *(ast.parse(path.read_bytes()) for path in (conftest,) if path)]
    texts = (node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    # A data file is one that the suite names.
    data = (text for text in texts if isinstance(text, str) and re.fullmatch(r"\w[\w /-]*\.(?!py$)\w+", text))
    support = {
        name: path for name in (*(f"{each}.py" for each in helpers), *data) if (path := suite.beside(name))
    }
    spec: dict[str, object] = {
        "title": re.sub(r"[_-]+", " ", id).capitalize(),
        "statement": _statement(suite, program),
        "file": f"{program}.py",
    }
    spec |= {"files": sorted(support)} if support else {}
    files |= {f"exercises/{id}/{name}": path.read_bytes() for name, path in (copies | support).items()}
    files[f"exercises/{id}/{id}.yaml"] = dump_yaml(
        spec | {"criteria": {"suite": criterion}}, _SCHEMA.format("../../", "exercise")
    )
    return files


def _statement(suite: _Suite, program: str) -> str:
    found = [path for name in _STATEMENTS if (path := suite.beside(name))]
    found = found or [path for name in (f"{program}.md", "README.md") if (path := suite.beside(name))][:1]
    text = "\n".join(decode(path.read_bytes()) or "" for path in found) or f"Write `{program}.py`."
    return escaped(re.sub(r"[ \t]+\n", "\n", text))  # YAML has no block for lines that end in spaces


def _is_library(module: str) -> bool:
    return (
        module in sys.stdlib_module_names
        or PathFinder.find_spec(module, [p for p in sys.path if "-packages" in p]) is not None
    )


def _is_file(path: Path) -> bool:
    return len(path.name) < 200 and path.is_file()


def _module_name(id: str) -> str:
    return re.sub(r"^(?=\d)", "ex", id.replace("-", "_"))
