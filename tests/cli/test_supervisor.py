"""A command can always be stopped, and never ends in a traceback."""

import os
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image
from support import as_png, make_game, python, svg, write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")

# As a file, it is also run by a process that is spawned, as on Windows and macOS.
SCRIPT = """
import os, pathlib, sys
import deckwright.cli
from deckwright.targets.shared.job import Job

def write(job, name, data, real=Job.write):
    real(job, name, data)
    print(os.getpid(), flush=True)
    {then}

Job.write = write
if __name__ == "__main__":
    deckwright.cli.supervisor._START = "{start}"
    deckwright.cli.run()
"""
LONG_CALL = "sum(range(10**11))"  # one call, which holds the interpreter and looks for no signal


def started(root, then, start="fork", **environment):
    """A build that has written its first file."""
    write(make_game(root), {"script.py": SCRIPT.format(then=then, start=start)})
    process = subprocess.Popen(
        [sys.executable, "script.py", "build", "-t", "svg"],
        cwd=root,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    )
    assert process.stdout.readline()
    return process


@pytest.mark.parametrize(
    ("then", "start", "send", "number"),
    [
        (LONG_CALL, "fork", "killpg", signal.SIGINT),
        (LONG_CALL, "spawn", "killpg", signal.SIGINT),
        (LONG_CALL, "fork", "kill", signal.SIGTERM),
        ("__import__('time').sleep(60)", "fork", "kill", signal.SIGINT),
    ],
)
def test_ctrl_c_stops_a_command_within_two_seconds_and_leaves_no_file(tmp_path, then, start, send, number):
    process = started(tmp_path, then, start)
    time.sleep(0.2)
    getattr(os, send)(process.pid, number)
    assert process.wait(timeout=2) == 1
    assert process.communicate()[1].strip() == "Aborted!"
    assert [path for path in (tmp_path / "build").rglob("*") if path.name != "game"] == []


def test_a_command_does_not_outlive_its_supervisor(tmp_path):
    process = started(tmp_path, "__import__('time').sleep(60)")
    process.kill()
    assert process.communicate(timeout=10) == ("", "")  # the pipes close when both have ended


@pytest.mark.parametrize(
    ("then", "words"),
    [
        ("os.kill(os.getpid(), 9)", "(signal 9), most likely for want of memory"),
        ("raise MemoryError", "not enough memory for `cards/game.yaml`"),
        ("raise ImportError('x.so: failed to map segment from shared object')", "not enough memory"),
        ("1 / 0", "ZeroDivisionError: division by zero"),
    ],
)
def test_a_crash_is_a_finding_and_leaves_no_file(tmp_path, then, words):
    process = started(tmp_path, then)
    told = process.communicate()[1]
    assert process.returncode == 1 and words in told and "Traceback" not in told
    assert not any(path.is_file() for path in (tmp_path / "build").rglob("*"))


def test_the_traceback_is_there_on_request(tmp_path):
    assert "Traceback" in started(tmp_path, "1 / 0", DECKWRIGHT_TRACEBACK="1").communicate()[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_picture_that_does_not_fit_in_memory_is_named(tmp_path):
    picture = as_png(Image.new("P", (9900, 9900)))
    layout = svg('<image href="vast.png" width="90" height="90"/>')
    result = python(
        make_game(tmp_path, layout=layout, files={"layouts/vast.png": picture}),
        "import deckwright.cli, resource, sys; resource.setrlimit(resource.RLIMIT_DATA, (400_000_000,) * 2)\n"
        "sys.argv[1:] = ['check']; deckwright.cli.run()",
    )
    assert "not enough memory for `layouts/vast.png`" in result.stdout and not result.stderr
