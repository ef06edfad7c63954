"""The book on paper: the PDFs, the site's links to them, and a browser's Print."""

import io
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from functools import cache

import nbformat
import numpy as np
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from docutils import nodes
from docutils.utils import new_document
from playwright.sync_api import expect
from pypdf import PdfReader

from riddler._site.exercises import carry_captions
from riddler._site.pdf import downloads, paper, printing
from riddler.book._drawing import FONT_SIZE
from riddler.book._figures import DPI
from tests.conftest import GAMES, PUZZLES
from tests.pages.exercises import NOTEBOOKS, exercises, tagged
from tests.pages.reading import CHAPTERS, draws

MM = 72 / 25.4
NOT_PROSE = r"(?s)```.*?```|`.*?`|<span>\\\$</span>|\$\$.*?\$\$|\$.*?\$|\]\(.*?\)|\n"
MEASURE = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const points = (e) => parseFloat(getComputedStyle(e).fontSize) * 72 / 96;
  return {
    too_wide: all("article *:not(svg *, mjx-math *)")
      .filter((e) => e.getBoundingClientRect().right > innerWidth + 1
        || (e.matches("pre") && e.scrollWidth > e.clientWidth + 1))
      .map((e) => e.outerHTML.slice(0, 200)),
    chart_text: all(".picture text").map((e) => points(e) * e.getScreenCTM().a),
  };
}"""


def squashed(text):
    """Letters and digits alone, since paper breaks its lines anywhere."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).lower()


def phrases(markdown):
    """The stretches of plain words between the maths, the code and the links."""
    stretches = re.split(NOT_PROSE, markdown)
    plain = (squashed(re.sub(r"<.*?>|^\d+\. ", "", text)) for text in stretches)
    return [phrase for phrase in plain if len(phrase) > 12]


@cache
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


@cache
def inks(pdf):
    """Each page, as whether each square millimetre has ink."""
    pages = pypdfium2.PdfDocument(pdf)
    return [p.render(scale=1 / MM, grayscale=True).to_numpy() < 245 for p in pages]


def fill(ink):
    """How far down the page the text reaches, as a share of its room."""
    top, foot = 22, len(ink) - 24
    return np.flatnonzero(ink[top:foot].any(axis=1)).max(initial=0) / (foot - top)


@cache
def dots_an_inch(pdf):
    return [
        72 * figure.get_px_size()[0] / (figure.get_bounds()[2] - figure.get_bounds()[0])
        for page in pypdfium2.PdfDocument(pdf)
        for figure in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    ]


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
def measured():
    """What `printed` finds by measuring each document, as it goes to the printer."""
    return []


@pytest.fixture(scope="module")
def printed(browser, site, measured, tmp_path_factory):
    """The folder of PDFs, in a copy of the site."""
    copy = tmp_path_factory.mktemp("paper") / "Łukasz's site"
    shutil.copytree(site, copy, ignore=shutil.ignore_patterns("python", "_sources"))

    def print_and_measure(page, print_page=printing._print):
        pdf = print_page(page)
        measured.append(page.evaluate(MEASURE))
        return pdf

    with pytest.MonkeyPatch.context() as patch, redirect_stderr(io.StringIO()) as said:
        patch.setenv("RIDDLER_REPOSITORY", "Some/puzzles")
        patch.setattr(sys, "argv", ["printing", str(copy)])
        patch.setattr(printing, "_print", print_and_measure)
        with ThreadPoolExecutor() as thread:  # this one already runs a Playwright
            thread.submit(printing.main).result()
    assert not said.getvalue()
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
    assert "https://some.github.io/puzzles/" in page_texts(path)[0]
    assert (
        not pypdfium2.PdfDocument(path)[0].get_textpage().get_text_bounded(top=17 * MM)
    )
    assert not re.findall(
        r"(?i)run this cell|run it again|drag the|will tell you", text
    )


def test_every_figure_has_its_number_and_caption_once_and_in_order(printed):
    path = printed / "riddler.pdf"
    places = PdfReader(path).named_destinations
    pages = [book for book in CHAPTERS.glob("*.ipynb") if f"/{book.stem}" in places]
    order = re.findall(
        r"chapters/(\w+)", (CHAPTERS.parent / "_toc.yml").read_text("utf-8")
    )
    captions = [
        cell.metadata.get("caption", "")
        for page in sorted(pages, key=lambda page: order.index(page.stem))
        for cell in nbformat.read(page, as_version=4).cells
        if draws(cell) or "caption" in cell.metadata
    ]
    _, *found = re.split(r"(?m)^Figure (\d+)\.", "\n".join(page_texts(path)))
    assert len(captions) > len(NOTEBOOKS)
    assert found[::2] == [str(n + 1) for n in range(len(captions))]
    for caption, text in zip(captions, found[1::2], strict=True):
        assert squashed(text).startswith(squashed(caption))


def test_a_caption_stays_text_and_a_figure_needs_none():
    caption = r'Stake <b>$5</b> & \(x\) if "$9" < $10.'
    doctree = new_document("mine")
    for metadata in ({"caption": caption}, {}):
        image = nodes.raw("", '<img src="a.png" alt="a.png">', format="html")
        output = nodes.container("", image, classes=["cell_output"])
        doctree += nodes.container("", output, cell_metadata=metadata)
    carry_captions(None, doctree, "mine")
    html = "".join(
        f'<div class="cell_output">{cell.astext()}</div>' for cell in doctree
    )
    page = paper.Page("mine", "", False, paper._parse(html))
    assert not page.article.get_text().strip(), "it would show on the site"
    paper._caption_figures([page])
    said = [output.get_text().strip() for output in page.article]
    assert said == [f"Figure 1. {caption}", "Figure 2."]


def test_every_figure_has_text_of_much_the_same_size(printed, measured):
    """In points. The smallest print is 7.5, and a caption is 9."""
    plots = [FONT_SIZE * DPI / dots for dots in dots_an_inch(printed / "riddler.pdf")]
    charts = [size for document in measured for size in document["chart_text"]]
    for sizes in (plots, charts):
        assert len(sizes) >= len(NOTEBOOKS)
        assert 8 <= min(sizes) <= max(sizes) <= 10


def test_no_page_is_nearly_empty(printed):
    """A page may stop halfway only for a figure or a card, or at a chapter's end."""
    path = printed / "riddler.pdf"
    marks = pypdfium2.PdfDocument(path).get_toc()
    _, *starts = (mark.get_dest().get_index() for mark in marks if not mark.level)
    texts = page_texts(path)
    cards = (page_texts(card)[0].splitlines()[0] for card in printed.glob("*-card.pdf"))
    tall = "|".join([r"Figure \d+\.", *map(re.escape, cards)])
    for at in range(starts[0], len(texts)):
        ending = {at + 1, at + 2} & {*starts, len(texts)}
        excused = ending or re.search(tall, texts[at + 1])
        assert fill(inks(path)[at]) > (0.2 if excused else 0.5), f"page {at + 1}"
    for sheet in set(printed.iterdir()) - {path}:
        assert min(map(fill, inks(sheet))) > 0.2, sheet.name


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
    assert min(dots_an_inch(path)) >= 200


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
        for number, ink in enumerate(inks(path), 1):
            assert ink[25:-25].any(), f"{path.name}, page {number}"
            columns = np.flatnonzero(ink.any(axis=0))
            assert 20 <= columns[0] < columns[-1] <= 190, f"{path.name}, page {number}"


def test_nothing_is_wider_than_the_books_text(printed, measured):
    """Chromium would shrink or clip it, and leave no ink in the margin to show."""
    too_wide = [document["too_wide"] for document in measured]
    assert too_wide == [[] for _ in printed.iterdir()]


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
