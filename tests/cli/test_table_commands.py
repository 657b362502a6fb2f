import json

import pytest
from typer.testing import CliRunner

from efslp import FuzzyPerceptron
from efslp.cli import app
from efslp.tables.model import TableModel
from efslp.tables.reading import read_table
from efslp.tables.task import prepare

PETS = "kind;weight\n" + "".join(f"cat;{i},5\n\x1b[1mdog;{i + 30}\n" for i in range(20))


@pytest.fixture(autouse=True)
def pets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.csv").write_text(PETS)
    return tmp_path / "pets.csv"


def run(line, status=0):
    result = CliRunner().invoke(app, line, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.mark.parametrize(
    ("name", "rows", "classes"), [("xor", 4, 2), ("parity7", 128, 2), ("digits", 300, 10)]
)
def test_the_benchmarks_converge(name, rows, classes):
    report = json.loads(run(f"train {name} --json").stdout)
    assert (report["converged"], report["rows"], len(report["classes"])) == (True, rows, classes)
    assert report["accuracy"] > 0.95
    assert report["held_out_rows"] == (60 if name == "digits" else 0)


def test_rosenblatts_rule_fails_on_xor():
    assert "Did not converge in 7 epochs" in run("train xor --rule classic --max-epochs 7").stdout


def test_the_settings_reach_the_network():
    options = "--learning-rate 0.2 --momentum 0.1 --hidden 3 --hidden 2 --criterion 0.05 --seed 4"
    run(f"train breast-cancer {options} --max-epochs 2 --fuzzify triangles --sets 3 --save m")
    net = FuzzyPerceptron.load("m")
    settings = net.network_.settings
    assert (settings.learning_rate, settings.momentum, settings.hidden) == (0.2, 0.1, (3, 2))
    assert (settings.activation_criterion, settings.seed, net.n_epochs_) == (0.05, 4, 2)
    assert (net.fuzzifier_.kind, net.fuzzifier_.sets) == ("triangles", 3)


def test_train_then_predict_as_python_does(pets):
    trained = run("train pets.csv --label KIND --save m --predictions all.csv")
    assert "100.0% of 8 held-out rows" in trained.stdout
    assert pets.with_name("m").read_bytes() == (
        TableModel.train(prepare(read_table(pets), "kind")).to_bytes()
    )
    assert read_table("all.csv").column("part").tolist().count("held out") == 8

    pets.with_name("new.csv").write_text("Weight\n2.5\n41\n")
    printed = run("predict m new.csv").stdout
    rows = [line.split(",")[:2] for line in printed.splitlines()]
    assert rows == [["Weight", "predicted"], ["2.5", "cat"], ["41", "\\x1b[1mdog"]]
    run("predict m new.csv --output out.csv")
    assert pets.with_name("out.csv").read_text("utf-8-sig") == printed
    first = json.loads(run("predict m new.csv --json").stdout.splitlines()[0])
    assert (first["row"], first["predicted"]) == (2, "cat")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train absent.csv", "absent.csv: The file cannot be opened"),
        ("train parity13", "from 2 to 12"),
        ("train pets.csv", "40 different values"),
        ("train pets.csv --label breed", 'no column "breed"'),
        ("train xor --rule best", "rule must be one of"),
        ("train xor --seed -1", "seed"),
        ("train xor --held-out 1", "share"),
        ("train pets.csv --encoding klingon", "klingon"),
        ("train pets.csv --label kind --predictions ./pets.csv", "Choose a new name"),
        ("train xor --save absent/m", "folder does not exist"),
        ("predict pets.csv pets.csv", "not an efslp model"),
    ],
)
def test_bad_input_ends_in_one_line_and_loses_nothing(line, message, pets):
    complaint = run(line, status=1).stderr
    assert message in complaint and complaint.count("\n") == 1
    assert pets.read_text() == PETS
