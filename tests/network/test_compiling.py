import shutil
import subprocess
import sys
from pathlib import Path

import efslp

SCRIPT = """
from efslp.network.kernel.compiling import entry_point
from efslp.network.kernel.soma import LINEAR, f

@entry_point
def respond(net):
    return f(net, LINEAR)

print(respond(1.0))
"""


def test_an_edit_to_another_file_of_the_kernel_is_compiled(tmp_path):
    package = Path(efslp.__file__).parent
    unwanted = shutil.ignore_patterns("__pycache__", "plates", "ui", "dashboard")
    shutil.copytree(package, tmp_path / "efslp", ignore=unwanted)
    (tmp_path / "script.py").write_text(SCRIPT)

    def response():
        return float(subprocess.check_output([sys.executable, "-B", "script.py"], cwd=tmp_path))

    assert response() == 0.6
    soma = tmp_path / "efslp" / "network" / "kernel" / "soma.py"
    soma.write_text(soma.read_text("utf-8").replace("R = 5.0", "R = 2.0"), "utf-8")
    assert response() == 0.75
