"""`efslp train`: learn a benchmark or a table."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option
lazy from rich.console import Console
lazy from rich.progress import Progress

from efslp.cli import table_options as shared
from efslp.cli.output import Json, plain
from efslp.files import check_outputs, write_file
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.network.trainer import Trainer
lazy from efslp.tables.built_in import is_logic
lazy from efslp.tables.model import TableModel
lazy from efslp.tables.task import HELD_OUT, TRAINING, prepare

_DATA_HELP = (
    "A CSV or TSV file, or one of: xor, parity2 to parity12, digits (of plates), iris, wine, "
    "breast-cancer, handwritten-digits."
)


def _setting(text: str) -> Any:
    return Option(help=text, rich_help_panel="Network")


def train(
    data: Annotated[str, typer.Argument(help=_DATA_HELP)],
    label: Annotated[str | None, Option(help="The column to learn.", show_default="last")] = None,
    ignore: Annotated[list[str] | None, Option(help="A column to leave out. Repeatable.")] = None,
    categories: Annotated[
        list[str] | None, Option(help="A column of numbers to read as categories. Repeatable.")
    ] = None,
    held_out: Annotated[
        float | None, Option(help="The share of rows to test on.", show_default="0.2 from 30 rows")
    ] = None,
    decimal: shared.Decimal = None,
    encoding: shared.Encoding = None,
    save: Annotated[Path | None, Option(help="Write the model to this file.")] = None,
    predictions: Annotated[Path | None, Option(help="Write each row's answer to this CSV.")] = None,
    as_json: Json = False,
    rule: Annotated[str, _setting("cutwise, paper, conventional or classic.")] = "cutwise",
    learning_rate: Annotated[float, _setting("Eta: the size of a step.")] = 0.5,
    momentum: Annotated[float | None, _setting("Alpha: the last step's share.")] = None,
    max_epochs: Annotated[int | None, _setting("20, or 1,000 for inputs of 0 and 1.")] = None,
    criterion: Annotated[float | None, _setting("Both stopping criteria; 0.09.")] = None,
    hidden: Annotated[list[int] | None, _setting("A hidden layer's size. Repeatable.")] = None,
    somas_per_class: Annotated[int | None, _setting("How many somas compete.")] = None,
    fuzzify: Annotated[str, _setting("auto, ramps, triangles, minmax, grid or none.")] = "auto",
    sets: Annotated[int | None, _setting("Ramps or triangles for each column.")] = None,
    seed: Annotated[int, _setting("Seeds the weights, the order and the held-out rows.")] = 0,
) -> None:
    """Train on a benchmark or a table, and report the accuracy."""

    check_outputs([save, predictions], [data])
    task = prepare(
        shared.open_table(data, decimal, encoding),
        label,
        categories=categories or (),
        ignore=ignore or (),
        held_out=0.0 if held_out is None and is_logic(data) else held_out,
        seed=seed,
    )
    shared.show_notes(task.notes)
    criteria = {"activation_criterion": criterion, "inactivation_criterion": criterion}
    net = FuzzyPerceptron(
        rule,
        learning_rate=learning_rate,
        momentum=momentum,
        max_epochs=max_epochs,
        hidden=tuple(hidden or ()),
        fuzzify=fuzzify,
        n_sets=sets,
        somas_per_class=somas_per_class,
        random_state=seed,
        options=None if criterion is None else criteria,
    )
    model = TableModel.of(task, net.finish(_run(net.start(*task.rows(TRAINING)))))
    answers = model.predict(task.table)
    if save:
        model.save(save)
    if predictions:
        write_file(predictions, answers.to_csv(task.parts))

    rows = {part: task.parts == part for part in (TRAINING, HELD_OUT)}
    scores = {part: answers.accuracy(task.labels, rows[part]) for part in rows if rows[part].any()}
    if as_json:
        report = {
            "converged": net.converged_,
            "epochs": net.n_epochs_,
            "accuracy": scores.get(HELD_OUT, scores[TRAINING]),
            "classes": net.classes_.tolist(),
            "rows": len(task.labels),
            "held_out_rows": int(rows[HELD_OUT].sum()),
            "training_accuracy": scores[TRAINING],
            "stop_reason": net.stop_reason_,
        }
        print(json.dumps(report))
        return
    sizes = f"{len(net.classes_):,} classes, {len(task.columns):,} input columns"
    print(plain(f'Learning "{task.label}": {len(task.labels):,} rows, {sizes}.'))
    print(net.summary_)
    for part, score in scores.items():
        print(f"Right: {score:.1%} of {rows[part].sum():,} {part.replace(' ', '-')} rows.")


def _run(trainer: Trainer) -> Trainer:
    """Train to the end, with a progress bar on a terminal."""

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Training", total=trainer.settings.max_epochs)
        while not trainer.stop_reason:
            trainer.advance()
            progress.update(bar, completed=trainer.seen / trainer.n_patterns)
    return trainer
