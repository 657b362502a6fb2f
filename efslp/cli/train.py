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
from efslp.errors import InputError
from efslp.files import check_outputs, write_file
from efslp.network.settings import Settings
from efslp.wording import counted
lazy from efslp.estimator import FuzzyPerceptron
lazy from efslp.network.trainer import Trainer
lazy from efslp.player.notebook import watch
lazy from efslp.tables.built_in import is_learned_whole
lazy from efslp.tables.model import TableModel
lazy from efslp.tables.scores import Score
lazy from efslp.tables.task import HELD_OUT, TRAINING, Task, prepare

_DATA_HELP = (
    "A CSV or TSV file, or one of: xor, parity2 to parity12, digits (of plates), iris, wine, "
    "breast-cancer, handwritten-digits."
)


def _setting(text: str, default: object = None) -> Any:
    return Option(
        help=text, show_default=str(default) if default else True, rich_help_panel="Network"
    )


def train(
    data: Annotated[str, typer.Argument(help=_DATA_HELP)],
    label: Annotated[str | None, Option(help="The column to learn.", show_default="last")] = None,
    ignore: Annotated[list[str] | None, Option(help="A column to leave out. Repeatable.")] = None,
    keep: Annotated[
        list[str] | None,
        Option(help="A column to use as it is, though it looks like an identifier. Repeatable."),
    ] = None,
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
    html: Annotated[Path | None, Option(help="Write a page that plays the run.")] = None,
    as_json: Json = False,
    rule: Annotated[str, _setting("cutwise, paper, conventional or classic.")] = str(Settings.rule),
    factor: Annotated[
        str, _setting("What the paper's rule takes of the activation: slope or value.")
    ] = Settings.factor,
    learning_rate: Annotated[float, _setting("Eta: the size of a step.")] = Settings.learning_rate,
    momentum: Annotated[float | None, _setting("Alpha: the last step's share.")] = None,
    max_epochs: Annotated[int | None, _setting("The most epochs to run.", "by the data")] = None,
    criterion: Annotated[
        float | None, _setting("Both stopping criteria.", Settings.activation_criterion)
    ] = None,
    hidden: Annotated[list[int] | None, _setting("A hidden layer's size. Repeatable.")] = None,
    somas_per_class: Annotated[int | None, _setting("How many somas compete.")] = None,
    fuzzify: Annotated[str, _setting("auto, ramps, triangles, minmax, grid or none.")] = "auto",
    sets: Annotated[int | None, _setting("Ramps or triangles for each column.")] = None,
    seed: Annotated[
        int, _setting("Seeds the weights, the order and the held-out rows.")
    ] = Settings.seed,
) -> None:
    """Train on a benchmark or a table, and report the accuracy."""
    check_outputs([save, predictions, html], [data])
    task = prepare(
        shared.open_table(data, decimal, encoding),
        label,
        categories=categories or (),
        ignore=ignore or (),
        keep=keep or (),
        held_out=0.0
        if held_out is None and is_learned_whole(data, saving=bool(save))
        else held_out,
        seed=seed,
    )
    shared.show_notes(task.notes)
    options: dict[str, Any] = {} if factor == Settings.factor else {"factor": factor}
    if criterion is not None:
        options |= {"activation_criterion": criterion, "inactivation_criterion": criterion}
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
        options=options or None,
    )
    if html:
        names = list(task.inputs.columns)
        watch(net, *task.rows(TRAINING), held_out=task.rows(HELD_OUT), input_names=names).save(html)
    else:
        net.finish(_run(net.start(*task.rows(TRAINING))))
    model = TableModel.of(task, net)
    answers = model.predict(task.table)
    diverged = net.stop_reason_ == "diverged"
    if save and not diverged:
        model.save(save)
    if predictions and not diverged:
        write_file(predictions, answers.to_csv(task.parts))
    _report(task, net, answers.scores(task), as_json)
    if diverged:
        raise InputError("The training diverged, so no model or predictions are written.")


def _report(task: Task, net: FuzzyPerceptron, scores: dict[str, Score], as_json: bool) -> None:
    if as_json:
        tested = scores.get(HELD_OUT, scores[TRAINING])
        report = {
            "converged": net.converged_,
            "epochs": net.n_epochs_,
            "accuracy": tested.accuracy,
            "classes": net.classes_.tolist(),
            "rows": len(task.labels),
            "held_out_rows": scores[HELD_OUT].rows if HELD_OUT in scores else 0,
            "training_accuracy": scores[TRAINING].accuracy,
            "stop_reason": net.stop_reason_,
            "baseline_accuracy": tested.baseline,
            "never_found": sorted({*tested.never_found, *scores[TRAINING].never_found}),
            "left_out": task.left_out,
        }
        print(json.dumps(report))
        return
    sizes = f"{len(net.classes_):,} classes, {counted(len(task.columns), 'input column')}"
    print(plain(f'Learning "{task.label}": {len(task.labels):,} rows, {sizes}.'))
    print(net.summary_)
    for part, score in scores.items():
        print(plain(" ".join(score.sentences(part))))


def _run(trainer: Trainer) -> Trainer:
    """Train to the end, with a progress bar on a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Training", total=trainer.settings.max_epochs)
        while not trainer.stop_reason:
            trainer.advance()
            progress.update(bar, completed=trainer.seen / trainer.n_patterns)
    return trainer
