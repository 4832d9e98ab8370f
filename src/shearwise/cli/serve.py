"""`shearwise serve`."""

import json
import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from shearwise.cli.options import Json
from shearwise.cli.output import note, say


def command(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8642,
    browser: Annotated[
        bool, Option(help="Open the page in a browser, when run from a terminal.")
    ] = True,
    as_json: Json = False,
) -> None:
    """Serve the page and its JSON API to this computer only, until Ctrl-C."""
    import webbrowser
    from threading import Thread

    from shearwise.web.server import serve

    def announce(address: str) -> None:
        say(json.dumps({"address": address}) if as_json else f"Shearwise is at {address}")
        note(f"The API is described at {address}openapi.json. Ctrl-C stops the server.")
        if browser and sys.stdout.isatty():
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with suppress(KeyboardInterrupt):
        serve(port, announce)
