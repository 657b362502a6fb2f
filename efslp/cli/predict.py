"""`efslp predict`: label a table's rows with a saved model."""

import codecs
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from efslp.cli import table_options as shared
from efslp.cli.output import Json, complain
from efslp.files import check_outputs, write_file
lazy from efslp.tables.model import TableModel


def predict(
    model: Annotated[
        Path, typer.Argument(help="A file from efslp train --save, or the dashboard.")
    ],
    table: Annotated[str, typer.Argument(help="A CSV or TSV file with the model's columns.")],
    output: Annotated[Path | None, typer.Option(help="Write the CSV here, not to stdout.")] = None,
    decimal: shared.Decimal = None,
    encoding: shared.Encoding = None,
    as_json: Json = False,
) -> None:
    """Print a table with each row's predicted class."""
    check_outputs([output], [model, table])
    trained = TableModel.load(model)
    rows = shared.open_table(table, decimal, encoding, trained.names)
    predictions = trained.predict(rows)
    shared.show_notes(predictions.notes)
    if output:
        write_file(output, predictions.to_csv())
    if as_json:
        for row, label, share in zip(
            rows.cells.index, predictions.labels, predictions.shares.tolist(), strict=True
        ):
            print(json.dumps({"row": row, "predicted": label, "share": round(share, 4)}))
    elif not output:
        sys.stdout.buffer.write(predictions.to_csv().removeprefix(codecs.BOM_UTF8))
        sys.stdout.buffer.flush()
    if score := predictions.score(trained.truth(rows)):
        complain(" ".join(score.sentences("labelled")))
