"""The layers stay apart, and no path imports what it does not need."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
IMPORT_ALL = """
import importlib, pkgutil
package = importlib.import_module({0!r})
for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
    importlib.import_module(module.name)
"""


def modules_after(code, folder=None):
    done = subprocess.run(
        [sys.executable, "-c", f"{code}\nimport sys\nprint(*sys.modules)"],
        capture_output=True,
        text=True,
        check=True,
        cwd=folder,
    )
    return set(done.stdout.splitlines()[-1].split())


def imports_in(folder):
    """Every module that the source names, inside functions too."""
    names = set()
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


def test_solve_imports_no_opencv():
    loaded = modules_after(IMPORT_ALL.format("gridlens.solve"))
    assert "gridlens.solve.nonogram.puzzle" in loaded
    assert not {"cv2", "gridlens.vision"} & loaded
    assert not [name for name in imports_in("solve") if name.startswith(("cv2", "gridlens.vision"))]


def test_vision_imports_no_solver():
    loaded = modules_after(IMPORT_ALL.format("gridlens.vision"))
    assert "cv2" in loaded
    assert not {"gridlens.solve", "pysat"} & loaded
    assert not [n for n in imports_in("vision") if n.startswith(("pysat", "gridlens.solve"))]


def test_a_puzzle_file_needs_no_heavy_import(tmp_path):
    (tmp_path / "p.json").write_text('{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}')
    code = "from gridlens.cli import run\nassert run(['solve', 'p.json', 'p.json']) == 0"
    heavy = {"cv2", "numpy", "PIL", "pysat", "multiprocessing", "fastapi", "pypdfium2"}
    assert not heavy & modules_after(code, tmp_path)


def test_an_ordinary_photo_needs_no_other_library(tmp_path):
    shutil.copy(ROOT / "samples" / "simulated-nonogram.jpg", tmp_path / "p.jpg")
    code = "from gridlens.cli import run\nassert run(['solve', 'p.jpg']) == 0"
    heavy = {"pypdf", "scipy", "skimage", "multiprocessing", "fastapi", "pypdfium2"}
    assert not heavy & modules_after(code, tmp_path)


def test_a_print_in_latin_letters_loads_no_fonts(tmp_path):
    code = "from gridlens.cli import run\nassert run(['read', '2x2:2/1/2/1', '-o', 'p.pdf']) == 0"
    assert not {"fpdf", "uharfbuzz"} & modules_after(code, tmp_path)


def test_a_puzzle_that_is_only_solved_loads_no_other_part_of_its_kind():
    loaded = modules_after("from gridlens.solve import *\nsolve(Hitori([[1, 1], [2, 1]]))")
    parts = {name for name in loaded if name.startswith("gridlens.solve.hitori.")}
    assert parts == {"gridlens.solve.hitori.puzzle", "gridlens.solve.hitori.solver"}


def test_the_folders_of_vision_import_only_those_before_them():
    folders = ["detection", "reader", "marks", "clues", "audit"]
    assert {path.parent.name for path in ROOT.glob("vision/*/__init__.py")} == set(folders)
    for at, folder in enumerate(folders):
        later = tuple(f"gridlens.vision.{its}" for its in folders[at + 1 :])
        assert not [name for name in imports_in(f"vision/{folder}") if name.startswith(later)]
