"""A course's Python as text, for running it in the sandbox as if it had been handed in."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.model.text import decode


def module_file(root: Path, module: str) -> str | None:
    """Where the module lies in the course at `root`."""
    path = module.replace(".", "/")
    return next((name for name in (f"{path}.py", f"{path}/__init__.py") if (root / name).is_file()), None)


def with_imports(root: Path, modules: Iterable[str]) -> dict[str, str]:
    """By file name, the text of these modules and of all that they import from the course."""
    texts: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        file = module_file(root, module) if module.partition(".")[0] in ("exercises", "reference") else None
        if "." in module:
            waiting.append(module.rpartition(".")[0])
        if file and file not in texts:
            texts[file] = decode((root / file).read_bytes()) or ""
            waiting += _imported(texts[file], file)
    return dict(sorted(texts.items()))


def _imported(text: str, file: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(text, file)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.split("/")[: -node.level] if node.level else []
            yield from (".".join(filter(None, (*package, node.module, alias.name))) for alias in node.names)
