from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


@pytest.mark.parametrize("name", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_runs_at_a_small_size_and_draws_every_plot(name, tmp_path, monkeypatch):
    monkeypatch.setenv("HEARTS_NOTEBOOK_SCALE", "0.02")
    monkeypatch.delenv("MPLBACKEND", raising=False)  # the kernel's own backend is what embeds plots
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    plots = sum("image/png" in output.get("data", {}) for output in outputs)
    assert plots == sum(cell.source.count("plt.show()") for cell in notebook.cells) >= 3
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
