"""Write homework.ipynb: solution.ipynb without its answers. Run it after editing the solution."""

import re
from pathlib import Path

import nbformat

SOLUTION = Path(__file__).with_name("solution.ipynb")
HOMEWORK = Path(__file__).with_name("homework.ipynb")
_ANSWER = re.compile(r"# Answer\n.*?# End of the answer", re.DOTALL)


def homework() -> nbformat.NotebookNode:
    notebook = nbformat.read(SOLUTION, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _ANSWER.sub("# Your code here", cell.source)
            cell.outputs, cell.execution_count = [], None
    return notebook


if __name__ == "__main__":
    nbformat.write(homework(), HOMEWORK)
