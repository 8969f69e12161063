import re

import nbformat
import pytest
from nbclient import NotebookClient


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_python_runs(page, root, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
    assert blocks
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks), {})


@pytest.mark.parametrize("name", ["lesson", "network"])
def test_the_notebooks_run_and_draw(name, root):
    notebook = nbformat.read(root / f"demos/{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": root / "demos"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)
