"""What the pages share: sentences, tables, figures, games and stored outputs."""

import re
import signal
import subprocess
import sys
import time
from datetime import date
from fractions import Fraction
from functools import partial

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from riddler import book
from riddler._site import refresh


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (Fraction(1, 8), 2, "0.13"),
        (-0.001, 2, "0.00"),
        (-2.5, 0, "-3"),
        (0.999, 2, "1.00"),
    ],
)
def test_decimal(value, digits, text):
    assert book.decimal(value, digits) == text


def test_a_minus_sign_stays_with_its_dollars():
    assert book.dollars(-9600) == "−\N{WORD JOINER}<span>\\$</span>9,600"
    assert book.dollars(-0.001) == "<span>\\$</span>0.00"


def test_dollars_of_any_length():
    assert book.dollars(10**6000).endswith(">1" + ",000" * 2000)


def test_a_table_shows_every_row_and_keeps_text_as_text():
    frame = pd.DataFrame({"<i>": ["<b>"] * 99, "half": Fraction(1, 2)})
    html = book.table(frame, {"half": "{:.0%}"}, mark=[7]).data
    assert html.count("&lt;b&gt;") == html.count(">50%<") == 99
    assert "<i>" not in html
    (marked,) = [row for row in html.splitlines() if "font-weight" in row]
    assert ">7<" in marked


def cells(values, formats):
    html = book.table(pd.DataFrame({"x": values}, dtype=object), formats, False).data
    return re.findall(r"<td[^>]*>(.*?)</td>", html)


@pytest.mark.parametrize(
    ("value", "form", "text"),
    [
        (1 / 3, ".2f", "0.33"),
        (1 / 3, "{:.2f}", "0.33"),
        (566400, ",", "566,400"),
        (566400, "${:,.0f}", "$566,400"),
        (Fraction(5, 32), ".2%", "15.63%"),
        (5 / 32, "{0:+.2%}", "+15.63%"),
        (Fraction(1, 8) - Fraction(1, 10**40), ".2f", "0.12"),
        (Fraction(1, 3), ".20f", "0.33333333333333333333"),
        (Fraction(1, 3), ".1e", "3.3e-01"),
        (Fraction(6, 2), "d", "3"),
        (Fraction(1, 3), None, "1/3"),
        (float("inf"), ".2f", "inf"),
        (float("nan"), ".2f", ""),
        ("none", ".2f", "none"),
        (date(2017, 10, 13), ".2f", "2017-10-13"),
        (date(2017, 10, 13), "%d/%m", "13/10"),
        (3, lambda n: "#" * n, "###"),
    ],
)
def test_every_way_to_write_a_format(value, form, text):
    assert cells([value], form) == cells([value], {"x": form}) == [text]


def test_a_table_shows_a_fraction_of_any_length():
    assert cells([Fraction(1, 10**5000)], None) == ["1/1" + "0" * 5000]


@pytest.mark.parametrize(
    "formats",
    ["two places", "{:.2q}", "{} {}", "{chance}", "{{}}", "d", "%.2f", [".2f"], 2],
)
def test_a_format_that_makes_no_sense_is_refused(formats):
    with pytest.raises((ValueError, TypeError), match="formats must be a function or"):
        cells([0.5], formats)


def test_a_misspelt_column_is_refused():
    with pytest.raises(ValueError, match=r"the columns \['x'\], not 'X'"):
        cells([0.5], {"X": ".2f"})


def test_source_is_the_real_code_less_its_examples():
    shown = book.source(book.decimal).data
    assert "units, rest = divmod(scaled, 10**digits)" in shown
    assert "Round exactly" in shown
    assert ">>>" not in shown


def test_data_cannot_break_out_of_a_game():
    html = book.game("coinball", {"name": "</script><b>"}, "<p>On paper</p>").data
    assert html.count("</script>") == 2


def notebook_of(tmp_path, code):
    path = tmp_path / "page.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), path)
    return path


def test_refreshing_twice_changes_nothing(tmp_path):
    code = "from riddler import book\nbook.setup()\nbook.panels(1)[0]"
    path = notebook_of(tmp_path, code)
    assert refresh.refresh(path)
    (output,) = nbformat.read(path, as_version=4).cells[0].outputs
    assert output.data["text/plain"].startswith("<Figure\n")
    assert not refresh.refresh(path)


def test_a_failed_refresh_leaves_the_notebook_alone(tmp_path):
    path = notebook_of(tmp_path, "1 / 0")
    before = path.read_bytes()
    with pytest.raises(SystemExit, match=r"page\.ipynb was not changed: ZeroDivision"):
        refresh.main([str(path)])
    assert path.read_bytes() == before


def test_an_edit_saved_during_a_refresh_is_kept(tmp_path):
    path = notebook_of(
        tmp_path, "import pathlib; pathlib.Path('page.ipynb').write_text('new')"
    )
    with pytest.raises(SystemExit, match="that edit has been kept"):
        refresh.main([str(path)])
    assert path.read_text() == "new"


def test_an_interrupted_refresh_says_so_and_leaves_the_notebook_alone(tmp_path):
    code = "import time\nopen('started', 'w').close()\ntime.sleep(600)"
    path = notebook_of(tmp_path, code)
    before = path.read_bytes()
    # A test runner in the background may pass on an order to ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [sys.executable, "-m", "riddler._site.refresh", path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as run:
        while run.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.1)
        run.send_signal(signal.SIGINT)
        complaint = run.communicate()[1].decode()
    assert "page.ipynb was not changed: interrupted" in complaint
    assert "Traceback" not in complaint
    assert path.read_bytes() == before
