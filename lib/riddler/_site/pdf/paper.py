"""The built site's pages, rearranged for paper: one book, and sheets to hand out."""

import json
import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from riddler._site.launch import site_address
from riddler._site.pdf.downloads import Download

# Of use only on a screen.
LEFT_OUT = ("playground", "horses_list", "teaching", "writing", "reference")
NOT_PRINTED = (
    "script, .headerlink, .download, .screen-only, .toctree-wrapper, details.hide, "
    "riddler-try .how"
)
FIGURES = "[data-caption], img:not(.game *), riddler-slider, .picture, .standings"


class Document(NamedTuple):
    download: Download
    html: str  # to be opened from a folder beside chapters/


@dataclass
class Page:
    name: str
    part: str  # its caption in the contents
    follows_up: bool
    article: Tag
    credit: str = ""

    @property
    def title(self) -> str:
        return _one(self.article, "h1").get_text().strip()


def documents(site: Path) -> Iterator[Document]:
    """Everything that there is to print, the whole book first."""
    contents = _read(site / "genindex.html")
    title = _one(contents, ".logo__title").get_text().strip()
    pages, head = [], {}
    for link in contents.select("nav.bd-links a.reference.internal"):
        path = site / str(link["href"])
        if path.stem in LEFT_OUT:
            continue
        whole = _read(path)
        head.update(dict.fromkeys(_styles_and_maths(whole)))
        article = _one(whole, "article.bd-article")
        for unwanted in article.select(NOT_PRINTED):
            unwanted.decompose()
        for maths in article.select("div.math"):
            maths.string = _on_one_line(maths.get_text())
        caption = link.find_previous(class_="caption-text")
        nested = len(link.find_parents("li")) > 1
        pages.append(
            Page(
                path.stem,
                caption.get_text() if caption else "",
                nested,
                article,
                _credit(whole),
            )
        )

    def document(download: Download, kind: str, body: str) -> Document:
        name = title if kind == "book" else f"{download.subject}: {download.label}"
        return Document(download, _html(name, title, kind, "\n".join(head), body))

    credit = _credit(contents)
    whole_book = Download("riddler.pdf", "the whole book", title, pages[0].name, "<p>")
    yield document(whole_book, "book", _book(title, credit, pages))
    for page in pages:
        if page.article.select_one(".puzzle-ends"):
            for kind, label, sheet in (
                ("problems", "problem sheet", _problems),
                ("solutions", "worked solutions", _solutions),
            ):
                name, place = f"{page.name}-{kind}.pdf", '<div class="exercise"'
                download = Download(name, label, page.title, page.name, place)
                top = f'<p class="kind">{label}</p><h1>{escape(page.title)}</h1>'
                foot = f'<p class="credit">{escape(page.credit)}</p>'
                yield document(download, "sheet", top + sheet(page) + foot)
        if card := page.article.select_one(".card-page"):
            puzzle = page.name.partition("_")[0]
            subject = next((p for p in pages if p.name == puzzle), page).title
            place = '<div class="card-page"'
            download = Download(
                f"{puzzle}-card.pdf", "advice card", subject, page.name, place
            )
            yield document(download, "card", str(card))


def _read(path: Path) -> BeautifulSoup:
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def _one(within: Tag, selector: str) -> Tag:
    found = within.select_one(selector)
    if found is None:
        raise ValueError(f"a page of the site has no {selector}: build it again")
    return found


def _on_one_line(tex: str) -> str:
    """An equation that is broken to fit a phone, made whole again."""
    if r"\begin{aligned}" not in tex:
        return tex
    bare = re.sub(r"\\(begin|end)\{aligned\}|&|\{\}|\\quad", " ", tex)
    first, *rest = re.split(r"\\\\(?:\[\w+\])?", bare)
    goes_on = all(line.lstrip()[:1] in "+-=" for line in rest)
    return " ".join([first, *rest]) if goes_on else tex


def _credit(whole: Tag) -> str:
    footer = whole.select_one(".bd-footer-content")
    return " ".join(footer.get_text().split()) if footer else ""


def _styles_and_maths(whole: Tag) -> Iterator[str]:
    for tag in whole.select("head link[rel=stylesheet], head script"):
        if tag.name == "link" or "mathjax" in str(tag).lower():
            yield str(tag)


def _html(name: str, book: str, kind: str, head: str, body: str) -> str:
    """A document with the theme's own nesting, which the style sheets count on."""
    body = body.replace(" ∎", "&nbsp;∎")  # or a proof may end on a line of its own
    return (
        f'<!doctype html><html lang="en" data-theme="light" class="paper {kind}">'
        f'<head><meta charset="utf-8"><title>{escape(name)}</title>{head}'
        '<link rel="stylesheet" href="../_static/print.css">'  # again, to come last
        f"<style>@page {{ @bottom-left {{ content: {_quoted(book)} }} }}</style>"
        '<link rel="stylesheet" href="../_static/paper.css"></head>'
        '<body><div class="bd-main"><div class="bd-content mathjax_ignore">'
        f'<article class="bd-article">{_without_loose_links(body)}</article>'
        "</div></div></body></html>"
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("<", r"\3c ")


def _without_loose_links(body: str) -> str:
    """A link to a file or a page that isn't in this document becomes plain text."""
    soup = BeautifulSoup(body, "html.parser")
    targets = {f"#{tag['id']}" for tag in soup.select("[id]")}
    for link in soup.select("a[href]:not([href^=http])"):
        if link["href"] not in targets:
            link.unwrap()
    return str(soup)


def _question(exercise: Tag) -> str:
    asked = (str(part) for part in exercise.find_all(recursive=False))
    return "".join(part for part in asked if not part.startswith("<details"))


def _unfolded(within: Tag, kind: str, lead: str) -> str:
    """What a fold holds, with `lead` run in at the start of its first paragraph."""
    fold = within.select_one(f".{kind}-fold")
    if fold is None:
        return ""
    parts = [str(part) for part in fold.find_all(recursive=False)[1:]]
    if parts and parts[0].startswith("<p>"):
        parts[0] = f"<p>{lead} {parts[0].removeprefix('<p>')}"
    else:
        parts.insert(0, f"<p>{lead}</p>")
    return f'<div class="unfolded">{"".join(parts)}</div>'


def _problems(page: Page) -> str:
    statement = _one(page.article, ".puzzle-ends").find_previous_siblings()
    questions = (_question(exercise) for exercise in page.article.select(".exercise"))
    return (
        "".join(map(str, reversed(statement)))
        + "<h2>Exercises</h2>"
        + "".join(f'<div class="exercise">{question}</div>' for question in questions)
    )


def _solutions(page: Page) -> str:
    worked = "".join(
        f'<div class="worked"><div class="exercise">{_question(exercise)}</div>'
        f"{_unfolded(exercise, 'hint', '<em>Hint.</em>')}"
        f"{_unfolded(exercise, 'solution', '<em>Solution.</em>')}</div>"
        for exercise in page.article.select(".exercise")
    )
    answer = _unfolded(page.article, "answer", "<strong>The answer.</strong>")
    return (
        f"<h2>The puzzle</h2>{answer}<p>The chapter works this out in full.</p>"
        f"<h2>Exercises</h2>{worked}"
    )


def _book(title: str, credit: str, originals: list[Page]) -> str:
    pages = [Page(p.name, p.part, p.follows_up, copy(p.article)) for p in originals]
    for page in pages:
        _join_up(page, {other.name for other in pages})
    _caption_figures(pages)
    pages += _move_folds_to_the_back(pages)
    cover = (
        '<div class="cover"><img src="../_static/icon.svg" alt="">'
        f'<p class="name">{escape(title)}</p>'
        f'<p class="address">{escape(site_address())}</p>'
        f'<p class="credit">{escape(credit)}</p></div>'
    )
    chapters = (
        f"<style>@page {page.name} {{ @top-right {{ content: {_quoted(page.title)} }}"
        f'}}</style><div class="chapter" id="{page.name}" style="page: {page.name}">'
        f"{page.article.decode_contents()}</div>"
        for page in pages
    )
    return cover + _contents(pages) + "".join(chapters)


def _caption_figures(pages: list[Page]) -> None:
    """Under all that a cell draws: a number, its caption, and a slider's sentence."""
    outputs = (out for page in pages for out in page.article.select(".cell_output"))
    drawn = (output for output in outputs if output.select_one(FIGURES))
    for number, output in enumerate(drawn, start=1):
        words = [str(tag["data-caption"]) for tag in output.select("[data-caption]")]
        for status in output.select("riddler-slider [role=status]"):
            words.append(status.extract().get_text())
        caption = f"<b>Figure {number}.</b> {escape(' '.join(words))}"
        output.append(_paragraph("numbered", caption))


def _join_up(page: Page, names: set[str]) -> None:
    """Make a page's ids unique in the book, and its links good on paper."""
    for tag in page.article.select("[id]:not(svg *)"):
        tag["id"] = f"{page.name}--{tag['id']}"
    for link in page.article.select("a[href]:not([href^=http])"):
        address, _, anchor = str(link["href"]).partition("#")
        name = address.removesuffix(".html") or page.name
        target = f"{name}--{anchor}" if anchor else name
        link["href"] = f"#{target}"
        if name in names - {page.name}:
            link.insert_after(" ", _one(_parse(_see(target)), "span"))
    for fold in page.article.select("details"):
        fold["open"] = ""


def _page_number(target: str) -> str:
    """A link, which `printing.py` fills with the page that `target` falls on."""
    return f'<a class="page-number" href="#{target}">00</a>'


def _see(target: str) -> str:
    return f'<span class="see">(page&nbsp;{_page_number(target)})</span>'


def _move_folds_to_the_back(pages: list[Page]) -> list[Page]:
    """Leave a page number in place of each answer, hint and solution."""
    back = {"hint": "", "solution": ""}
    for page in pages:
        found = {"hint": "", "solution": ""}
        if fold := page.article.select_one(".answer-fold"):
            target = f"{page.name}--answer"
            lead = f'<strong id="{target}">The answer.</strong>'
            found["solution"] += _unfolded(page.article, "answer", lead)
            where = f"The answer is on page {_page_number(target)}."
            fold.replace_with(_paragraph("pointer", where))
        for exercise in page.article.select(".exercise"):
            name, pointers = _one(exercise, "strong").decode_contents(), []
            for kind in found:
                if fold := exercise.select_one(f".{kind}-fold"):
                    target = f"{exercise['id']}-{kind}"
                    asked = _see(str(exercise["id"]))
                    lead = f'<strong id="{target}">{name}</strong> {asked}.'
                    found[kind] += _unfolded(exercise, kind, lead)
                    pointers.append(f"{kind.title()} on page {_page_number(target)}.")
                    fold.decompose()
            exercise.append(_paragraph("pointer", " ".join(pointers)))
        for kind, text in found.items():
            if text:
                back[kind] += (
                    f'<section id="{kind}s--{page.name}">'
                    f"<h2>{escape(page.title)}</h2>{text}</section>"
                )
    return [
        Page(
            f"{kind}s", pages[-1].part, False, _parse(f"<h1>{kind.title()}s</h1>{text}")
        )
        for kind, text in back.items()
        if text
    ]


def _parse(html: str) -> Tag:
    return _one(BeautifulSoup(f"<section>{html}</section>", "html.parser"), "section")


def _paragraph(kind: str, html: str) -> Tag:
    return _one(_parse(f'<p class="{kind}">{html}</p>'), "p")


def _contents(pages: list[Page]) -> str:
    def line(level: str, text: str, target: str) -> str:
        name = f'<a href="#{target}">{text}</a>'
        return f'<p class="{level}">{name}{_page_number(target)}</p>'

    lines, part = [], ""
    for page in pages:
        if page.part != part:
            part = page.part
            lines.append(f'<p class="kind">{escape(part)}</p>')
        level = "follow-up" if page.follows_up else "main"
        lines.append(line(level, escape(page.title), page.name))
        if page.name not in ("hints", "solutions"):
            for section in page.article.select("section:has(> h2)"):
                heading = _one(section, "h2").decode_contents()
                lines.append(line("section", heading, str(section["id"])))
    return f'<div class="toc"><h1>Contents</h1><div>{"".join(lines)}</div></div>'
