"""Run the command line, here or in a Python of its own."""

import os
import subprocess
import sys
import zipfile

import pytest

from riddler import cli
from tests.conftest import ROOT


def python(code, cwd=ROOT, **environment):
    done = subprocess.run(
        [sys.executable, "-P", "-c", code],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main([*map(str, arguments)])
    assert "\n" not in stop.value.code
    return stop.value.code


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}
