"""The book on paper: the PDFs, the site's links to them, and a browser's Print."""

import os
import re
import shutil
import subprocess
import sys
import unicodedata
from functools import cache

import numpy as np
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

from riddler._site.pdf import downloads, paper, printing
from tests.conftest import GAMES, PUZZLES
from tests.pages.exercises import NOTEBOOKS, exercises, tagged
from tests.pages.reading import CHAPTERS

MM = 72 / 25.4
NOT_PROSE = r"(?s)```.*?```|`.*?`|<span>\\\$</span>|\$\$.*?\$\$|\$.*?\$|\]\(.*?\)|\n"


def squashed(text):
    """Letters and digits alone, since paper breaks its lines anywhere."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).lower()


def phrases(markdown):
    """The stretches of plain words between the maths, the code and the links."""
    stretches = re.split(NOT_PROSE, markdown)
    plain = (squashed(re.sub(r"<.*?>|^\d+\. ", "", text)) for text in stretches)
    return [phrase for phrase in plain if len(phrase) > 12]


def page_texts(pdf):
    """Each page's text, without what is in the top and bottom margins."""
    return [
        page.get_textpage().get_text_bounded(
            bottom=17 * MM, top=page.get_height() - 17 * MM
        )
        for page in pypdfium2.PdfDocument(pdf)
    ]


@cache
def words(pdf):
    return squashed("".join(page_texts(pdf)))


def lacking(text, markdown):
    return [phrase for phrase in phrases(markdown) if phrase not in text]


def answer_of(puzzle):
    (cell,) = tagged(puzzle, "answer")
    return cell.partition("</summary>")[2].partition("</details>")[0]


def make(site, **environment):
    command = [sys.executable, "-m", "riddler._site.pdf.printing", site]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | environment
    )


@pytest.fixture(scope="module")
def printed(browser, site, tmp_path_factory):
    """The folder of PDFs, in a copy of the site."""
    copy = tmp_path_factory.mktemp("paper") / "Łukasz's site"
    shutil.copytree(site, copy, ignore=shutil.ignore_patterns("python", "_sources"))
    done = make(copy, RIDDLER_REPOSITORY="Some/puzzles")
    assert (done.returncode, done.stderr) == (0, "")
    return copy / "pdf"


def test_the_book_has_every_answer_hint_and_solution_at_the_back(printed):
    book = PdfReader(printed / "riddler.pdf")
    hints, solutions = (
        book.get_destination_page_number(book.named_destinations[name])
        for name in ("/hints", "/solutions")
    )
    texts = [squashed(text) for text in page_texts(printed / "riddler.pdf")]
    front = "".join(texts[:hints])
    for puzzle in PUZZLES:
        assert not lacking("".join(texts[solutions:]), answer_of(puzzle))
    for name in NOTEBOOKS:
        for exercise in exercises(name):
            assert not lacking(front, exercise.question)
            assert not lacking("".join(texts[hints:solutions]), exercise.hint)
            assert not lacking("".join(texts[solutions:]), exercise.solution)
            assert lacking(front, exercise.solution)
    assert front.count("toplayonpaper") == len([*GAMES, "the Final's drill"])
    assert front.count("tryitonthebookssite") == sum(
        len(tagged(name, "try")) for name in NOTEBOOKS
    )


def test_the_contents_and_bookmarks_lead_to_the_right_pages(printed):
    book = pypdfium2.PdfDocument(printed / "riddler.pdf")
    texts = [squashed(text) for text in page_texts(printed / "riddler.pdf")]
    marks = [
        (mark.level, mark.get_title(), mark.get_dest().get_index())
        for mark in book.get_toc()
    ]
    chapters = [(title, at) for level, title, at in marks if level == 0]
    assert chapters[0] == ("Contents", 1)
    contents = "".join(texts[1 : chapters[1][1]])
    for title, at in chapters[1:]:
        assert texts[at].startswith(squashed(title))
        assert f"{squashed(title)}{at + 1}" in contents
        foot = book[at].get_textpage().get_text_bounded(top=17 * MM)
        assert foot.split()[-1] == str(at + 1)
    for puzzle in PUZZLES:
        heading = tagged(puzzle, "puzzle")[0].splitlines()[0].removeprefix("# ")
        assert heading in dict(chapters)
    pages = [at for _, title, at in marks if title == "Exercises"]
    assert len(pages) == len(NOTEBOOKS)
    assert all(f"exercises{at + 1}" in contents for at in pages)


def test_the_book_reads_as_a_book(printed):
    path = printed / "riddler.pdf"
    text = " ".join(" ".join(page_texts(path)).split())
    numbers = [int(n) for n in re.findall(r"Figure (\d+)\. ", text)]
    assert numbers == list(range(1, len(numbers) + 1))
    assert len(numbers) > len(NOTEBOOKS)
    for caption in ("The chance of each result", "The five heats side by side"):
        assert re.search(rf"Figure \d+\. {caption}", text)
    assert "https://some.github.io/puzzles/" in page_texts(path)[0]
    assert not re.findall(
        r"(?i)run this cell|run it again|drag the|will tell you", text
    )
    book = pypdfium2.PdfDocument(path)
    starts = {mark.get_dest().get_index() for mark in book.get_toc() if not mark.level}
    for number in range(1, len(book) - 1):
        ink = book[number].render(scale=1 / MM, grayscale=True).to_numpy() < 245
        last_row = np.flatnonzero(ink[:-24].any(axis=1))[-1]
        assert last_row > len(ink) / 2 or number + 1 in starts, f"page {number + 1}"


@pytest.mark.parametrize(
    ("tex", "lines"),
    [
        (r"\begin{aligned} T = {} & a \\ {} + {} & b \end{aligned}", 1),
        (r"\begin{aligned} H &= a \\[1ex] &\quad = b \end{aligned}", 1),
        (r"\begin{aligned} x &= a \\ y &= b \end{aligned}", 2),
        (r"\begin{cases} 1 & a \\ -1 & b \end{cases}", 2),
    ],
)
def test_only_one_equation_is_put_on_one_line(tex, lines):
    assert len(paper._on_one_line(tex).split(r"\\")) == lines


def test_the_books_maths_is_set_and_its_figures_are_sharp(printed):
    path = printed / "riddler.pdf"
    assert not re.findall(r"\\(?:frac|\(|\[)", "".join(page_texts(path)))
    assert re.search(rb"MathJax|MJX", path.read_bytes()), "no maths font"
    dots = [
        figure.get_metadata().horizontal_dpi
        for page in pypdfium2.PdfDocument(path)
        for figure in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    ]
    assert len(dots) >= len(NOTEBOOKS)
    assert min(dots) >= 200


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_problem_sheet_is_short_and_has_no_answer(printed, puzzle):
    path = printed / f"{puzzle}-problems.pdf"
    assert len(page_texts(path)) <= 2
    asked = [*tagged(puzzle, "puzzle"), *(e.question for e in exercises(puzzle))]
    assert not lacking(words(path), "\n".join(asked))
    answer = answer_of(puzzle).replace(r"<span>\$</span>", "")
    headlines = re.findall(r'<span class="answer">(.*?)</span>', answer)
    assert headlines or not PUZZLES[puzzle].has("answer")
    assert not [text for text in headlines if squashed(text) in words(path)]
    for exercise in exercises(puzzle):
        assert max(phrases(exercise.solution), key=len) not in words(path)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_sheet_of_solutions_has_them_all(printed, puzzle):
    text = words(printed / f"{puzzle}-solutions.pdf")
    assert not lacking(text, answer_of(puzzle))
    for exercise in exercises(puzzle):
        assert not lacking(text, f"{exercise.question}\n{exercise.solution}")
        assert all(squashed(result) in text for result in exercise.results)


def test_no_page_is_blank_and_nothing_runs_off_one(printed):
    for path in printed.iterdir():
        for number, page in enumerate(pypdfium2.PdfDocument(path), 1):
            ink = page.render(scale=1 / MM, grayscale=True).to_numpy() < 245
            assert ink[25:-25].any(), f"{path.name}, page {number}"
            columns = np.flatnonzero(ink.any(axis=0))
            assert 20 <= columns[0] < columns[-1] <= 190, f"{path.name}, page {number}"


def test_nothing_is_wider_than_the_books_text(printed, open_page):
    """Chromium would shrink or clip it, and leave no ink in the margin to show."""
    draft = printed.parent / "chapters" / "draft.html"
    draft.write_text(next(paper.documents(printed.parent)).html, "utf-8")
    page = open_page(draft.as_uri(), width=round(156 * 96 / 25.4))
    draft.unlink()
    page.emulate_media(media="print")
    page.evaluate(printing.TYPESET)
    assert not page.evaluate(
        """() => [...document.querySelectorAll("article *:not(svg *, mjx-math *)")]
          .filter((e) => e.getBoundingClientRect().right > innerWidth + 1
            || (e.matches("pre") && e.scrollWidth > e.clientWidth + 1))
          .map((e) => e.outerHTML.slice(0, 200))"""
    )


def test_the_site_links_to_the_pdfs_exactly_while_they_exist(printed, tmp_path):
    def linked(site, pages="*"):
        return {
            (path.parent / link["href"]).resolve()
            for path in site.glob(f"chapters/{pages}.html")
            if "../pdf/" in (text := path.read_text("utf-8"))
            for link in BeautifulSoup(text, "html.parser").select("a[href^='../pdf']")
        }

    site = printed.parent
    assert linked(site) == linked(site, "teaching") == set(printed.iterdir())
    assert linked(site, "index") == {printed / "riddler.pdf"}
    assert linked(site, "horses") == set(printed.glob("horses-*"))
    for folder in ("chapters", "pdf"):
        shutil.copytree(site / folder, tmp_path / folder)
    downloads.withdraw(tmp_path)
    assert not linked(tmp_path)
    assert not list(tmp_path.rglob("*.pdf"))


def test_without_a_site_or_a_browser_it_says_what_it_needs(tmp_path):
    done = make(tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "make book" in done.stderr
    if any(shutil.which(path, path="") for path in printing.BROWSERS):
        pytest.skip("Chrome is installed where it is found without PATH")
    (tmp_path / "genindex.html").touch()
    done = make(tmp_path, PATH=str(tmp_path), PLAYWRIGHT_BROWSERS_PATH=str(tmp_path))
    assert (done.returncode, done.stderr.strip()) == (1, printing.GET_A_BROWSER)
    assert [path.name for path in tmp_path.iterdir()] == ["genindex.html"]


def test_a_browsers_print_from_dark_mode_is_whole_and_on_white(open_page):
    page = open_page("coinball", color_scheme="dark")
    page.evaluate(printing.TYPESET)
    pdf = page.pdf(format="Letter", print_background=True)
    text = words(pdf)
    assert not lacking(text, answer_of("coinball"))
    for exercise in exercises("coinball"):
        assert not lacking(text.rpartition("hints1")[2], exercise.solution)
    assert "toplayonpaper" in text
    assert not re.search("finishwithbestplay|youranswercheck|showthecode", text)
    for sheet in pypdfium2.PdfDocument(pdf):
        greys = sheet.render(scale=0.5, grayscale=True).to_numpy()
        assert np.median(greys) > 235
        assert (greys < 100).mean() < 0.1
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".back-matter, article details[open]")).to_have_count(0)


@pytest.mark.parametrize(
    "name",
    [
        path.stem
        for path in sorted(CHAPTERS.glob("*.ipynb"))
        if b"card-page" in path.read_bytes()
    ],
)
def test_a_card_prints_by_itself(name, printed, open_page):
    page = open_page(name, color_scheme="dark")
    card = squashed(page.locator(".card-page").inner_text())
    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    page.get_by_role("button", name="Print this card").click()
    assert page.evaluate("window.printed")
    for pdf in (
        page.pdf(format="Letter"),
        printed / f"{name.partition('_')[0]}-card.pdf",
    ):
        assert [squashed(text) for text in page_texts(pdf)] == [card]
    expect(page.locator("html.card-alone")).to_have_count(0)
