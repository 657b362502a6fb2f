import json
import subprocess
import sys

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
    ("name", "rows", "classes"), [("xor", 4, 2), ("parity7", 128, 2), ("digits", 1000, 10)]
)
def test_the_benchmarks_converge(name, rows, classes):
    report = json.loads(run(f"train {name} --json").stdout)
    assert (report["converged"], report["rows"], len(report["classes"])) == (True, rows, classes)
    assert report["accuracy"] > (0.9 if name == "digits" else 0.99)
    assert report["held_out_rows"] == (200 if name == "digits" else 0)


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


def test_a_run_is_written_as_a_page_and_trains_the_same_model(pets):
    run("train pets.csv --label kind --save m")
    run("train pets.csv --label kind --save n --html run.html")
    assert "Finished the planned" in pets.with_name("run.html").read_text()
    plain, watched = (FuzzyPerceptron.load(name).network_.weights for name in "mn")
    assert watched == pytest.approx(plain, abs=1e-5)


def test_the_factor_reaches_the_papers_rule():
    run("train xor --rule paper --factor value --max-epochs 1 --save m")
    assert FuzzyPerceptron.load("m").network_.settings.factor == "value"


def test_a_saved_digit_model_has_learned_every_contour():
    report = json.loads(run("train digits --rule paper --save m --json").stdout)
    assert (report["converged"], report["held_out_rows"], report["accuracy"]) == (True, 0, 1)


def test_a_diverged_training_fails_and_spares_the_old_model(pets):
    pets.with_name("m").write_bytes(b"old")
    result = run("train wine --hidden 16 --momentum 1.2 --save m", status=1)
    assert "Diverged" in result.stdout and pets.with_name("m").read_bytes() == b"old"


def test_an_identifier_and_a_class_that_is_never_found_are_named(pets):
    rows = (f"{7000 + i},{i % 2},{'fraud' if i < 10 else 'fine'}\n" for i in range(200))
    pets.write_text("Ticket,x,kind\n" + "".join(rows))
    assert (
        'Right: 95.0% of 40 held-out rows. Always answering "fine" would score 95.0%. '
        'Never found: "fraud".'
    ) in run("train pets.csv").stdout
    report = json.loads(run("train pets.csv --json").stdout)
    assert (report["baseline_accuracy"], report["never_found"]) == (0.95, ["fraud"])
    assert list(report["left_out"]) == ["Ticket"]
    assert json.loads(run("train pets.csv --keep ticket --json").stdout)["left_out"] == {}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on a file's size needs Linux")
def test_a_full_standard_output_ends_in_one_line(pets):
    code = (
        "import resource; from efslp.cli import app, reports_input_errors;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5));"
        "app.command('say')(reports_input_errors(lambda: print('too long'))); app(['say'])"
    )
    with pets.with_name("out").open("w") as out:
        ended = subprocess.run([sys.executable, "-c", code], stdout=out, stderr=subprocess.PIPE)
    assert ended.returncode == 1
    assert ended.stderr == b"efslp: Cannot write the output: File too large.\n"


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
        ("train xor --factor sign", "factor must be one of"),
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
