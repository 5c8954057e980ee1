"""What the page's back end can reach, found by reading its source and not by running it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parent.parent

STAND_INS = {
    "cv2": "app/bridge/cv2.py",
    "PIL.ImageColor": "app/bridge/colour_names.py",
    "gridlens.drawing.lettering": "app/bridge/lettering.py",
    "gridlens.files.decoding": "app/bridge/decoding.py",
}
"""The modules that another file replaces in the browser."""

NEVER_CALLED = {
    "gridlens.files.outputs": {
        # The page saves only JPEG and PNG, and the browser gives it no colour profile.
        "_encode_with_pillow",
        "_in_srgb",
        "encode_animation",
    },
    "gridlens.files.loading": {"_from_memory"},  # The page sends files.
}
"""Functions whose imports and calls do not count."""

NEVER_IMPORTED = {
    "PIL.TiffImagePlugin",  # Books of pages are for the command line, as are the next three.
    "gridlens.files.booklets.writing",
    "gridlens.pipeline.debugging",
    "gridlens.vision.clues.tesseract",
    "gridlens.web.server",
}
"""Modules that are imported inside a function, on a branch that the page never takes."""

_ENTRY = "app.bridge.entry"
_FOLDERS = {"gridlens.solve": "solve", "gridlens.vision": "vision", "gridlens": "gridlens"}


@dataclass
class Reach:
    files: dict[str, Path] = field(default_factory=dict)
    """Our own modules, by name."""
    uses: list[tuple[str, str, int | None, list[str]]] = field(default_factory=list)
    """A place, the dotted name that it needs and, of a call, the positional count and keywords."""


def find_reach() -> Reach:
    reach = Reach()
    # Kinds and their formats are imported by name.
    solvers = sorted(path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("solve/**/*.py"))
    waiting = [_ENTRY, *(".".join(("gridlens", *path.parts)) for path in solvers)]
    while waiting:
        module = waiting.pop().removesuffix(".__init__")
        if module in reach.files or module in NEVER_IMPORTED:
            continue
        waiting += [module.rpartition(".")[0]] if "." in module else []
        if path := source_of(module):
            reach.files[module] = path
            for line, name, count, keywords in needs_of(path.read_text("utf-8"), module):
                if not any(f"{name}.".startswith(f"{never}.") for never in NEVER_IMPORTED):
                    place = f"{path.relative_to(ROOT).as_posix()}:{line}"
                    reach.uses.append((place, name, count, keywords))
                    waiting.append(name)
    return reach


def source_of(module: str) -> Path | None:
    """The file that holds one of our modules, or a stand-in."""
    if module in STAND_INS:
        return ROOT / STAND_INS[module]
    for package, folder in (_FOLDERS | {"app": "app"}).items():
        if f"{module}.".startswith(f"{package}."):
            base = ROOT.joinpath(folder, *module[len(package) :].split("."))
            # By listing, since some file systems take the class `Puzzle` for the file puzzle.py.
            named = [*base.parent.glob("*.py"), *base.parent.glob("*/__init__.py")]
            wanted = (str(base / "__init__.py"), f"{base}.py")
            return next((path for path in named if str(path) in wanted), None)
    return None


def needs_of(source: str, module: str) -> Iterator[tuple[int, str, int | None, list[str]]]:
    """Each import, and each use of a name of an imported module, with its line."""
    nodes = list(_running(ast.parse(source), NEVER_CALLED.get(module, set())))
    imported: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            is_from = isinstance(node, ast.ImportFrom)
            for alias in node.names:
                name = f"{node.module}.{alias.name}" if is_from else alias.name  # type: ignore[union-attr]
                imported[alias.asname or alias.name] = name
                yield node.lineno, name, None, []
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        if not isinstance(node, ast.Attribute):
            continue
        head, _, rest = ast.unparse(node).partition(".")
        package = imported.get(head, "").partition(".")[0]
        if package in ("cv2", "numpy", "PIL", "time") and rest.replace(".", "").isidentifier():
            call = calls.get(node) if package == "cv2" else None
            is_plain = call and not any(isinstance(each, ast.Starred) for each in call.args)
            count = len(call.args) if call and is_plain else None
            keywords = [word.arg for word in call.keywords if word.arg] if call else []
            yield node.lineno, f"{imported[head]}.{rest}", count, keywords


def _running(node: ast.AST, never_called: set[str]) -> Iterator[ast.AST]:
    """The nodes that can run: neither annotations, nor what is there for the type checker."""
    if isinstance(node, ast.FunctionDef) and node.name in never_called:
        return
    yield node
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = list(node.orelse)
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in children:
        if child not in annotations:
            yield from _running(child, never_called)
