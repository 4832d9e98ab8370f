"""The process that does one job: `python -m shearwise.web.worker FOLDER SERVER_PID`."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

import psutil


def main(path: Path, server_pid: int) -> None:
    # First of all, because even the imports below would compete with the form.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        psutil.Process().nice(19)
    Thread(target=_end_with, args=(server_pid, path), daemon=True).start()

    from shearwise.web.job_work import do_job

    do_job(path)


def _end_with(server_pid: int, path: Path) -> None:
    """A server that is killed cannot stop its workers, so each watches for that itself."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server_pid).wait()
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.parent.rmdir()
    os._exit(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main(Path(sys.argv[1]), int(sys.argv[2]))
