import json

import pytest
from typer.testing import CliRunner

from efslp.cli import app
from efslp.experiments.findings import findings
from efslp.experiments.measure import Measured
from efslp.experiments.studies import STUDIES, study

NEVER, ALWAYS = Measured(2, ()), Measured(2, (5, 7))


def verdicts(name, results):
    return [finding.verdict for finding in findings(name, results)]


def test_a_cell_shows_its_share_and_spread():
    assert str(Measured(4, (9, 2, 4))) == "75%, 4 (2–9)"
    assert str(NEVER) == "never"
    assert Measured(300, (1,) * 299).percent == "99%"


def test_verdicts_follow_the_numbers():
    results = study("2", 10).run()
    assert verdicts("2", results) == ["Borne out"] * 3 + ["Not borne out"]
    results["classic"]["XOR"], results["paper"]["XOR"] = ALWAYS, NEVER
    results["conventional"] |= {"3-bit parity": NEVER, "4-bit parity": NEVER}
    assert verdicts("2", results) == ["Not borne out", "Partly", "Partly", "Borne out"]


def test_a_switch_differs_from_its_baseline_in_one_setting():
    settings = {
        row: vars(cells["XOR"].settings.resolved()).items()
        for row, cells in study("switches", 1).cells.items()
    }
    for row in settings.keys() - {"all five on", "all five off"}:
        baseline = "all five on" if row.startswith("without") else "all five off"
        assert len(settings[row] - settings[baseline]) == 1


@pytest.mark.parametrize("name", STUDIES)
def test_findings_survive_a_table_where_nothing_converged(name):
    results = {row: dict.fromkeys(cells, NEVER) for row, cells in study(name, 1).cells.items()}
    assert not any("inf" in f.evidence or "nan" in f.evidence for f in findings(name, results))


def test_the_command_measures_every_table():
    result = CliRunner().invoke(app, ["tables", "--seeds", "2", "--json"])
    tables = {table["table"]: table for table in map(json.loads, result.stdout.splitlines())}
    assert list(tables) == list(STUDIES)
    digits = {(cell["row"], cell["column"]): cell["epochs"] for cell in tables["3"]["cells"]}
    assert digits["cutwise", "300 contours"][0] < 20
    for span in ("", ", [-0.5, 0.5]", ", [-1, 1]"):
        for column in ("10 contours", "300 contours"):
            assert digits["paper" + span, column][0] <= 70
            assert digits["conventional" + span, column] == []
    assert digits["paper, value", "10 contours"] == []
    [within_70, _] = tables["3"]["claims"]
    assert (within_70["verdict"], within_70["verdict_by_value"]) == ("Borne out", "Not borne out")


def test_the_command_prints_a_table_or_names_the_choices():
    printed = CliRunner().invoke(app, ["tables", "1", "--seeds", "3"]).stdout
    assert "[-0.5, 0.5]" in printed and "Borne out" in printed
    refused = CliRunner().invoke(app, ["tables", "4"])
    assert refused.exit_code == 1 and "switches" in refused.stderr
