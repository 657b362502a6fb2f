"""The `efslp` command. Each subcommand imports what is slow to load only when it runs."""

from typing import Annotated

import typer

from efslp.cli.evaluate import evaluate
from efslp.cli.lessons import lessons
from efslp.cli.output import reports_input_errors
from efslp.cli.predict import predict
from efslp.cli.read import read
from efslp.cli.rebuild import rebuild
from efslp.cli.tables import tables
from efslp.cli.teach import teach
from efslp.cli.train import train
lazy from efslp.cli.serve import serve

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
@reports_input_errors
def dashboard(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8501,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name that visitors use for it, such as a proxy's.")
    ] = None,
) -> None:
    """Open the dashboard, or run one of the commands."""
    if context.invoked_subcommand is None:
        serve(port, host, allow_host or ())


for command in (read, evaluate, teach, train, predict, tables, lessons):
    app.command()(reports_input_errors(command))
app.command(hidden=True)(reports_input_errors(rebuild))  # for maintainers
