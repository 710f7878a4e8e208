"""The pages as they stand in the repository."""

import re

from documents import ROOT, broken_links, markdown_pages, read

GLOSSARY = ROOT / "docs/glossary.md"


def test_every_link_and_anchor_leads_somewhere():
    pages = markdown_pages(ROOT)
    assert GLOSSARY in pages
    assert broken_links(pages, ROOT) == []


def test_each_kind_of_broken_link_is_found(tmp_path):
    (tmp_path / "other page.md").write_text("# Twice\n\n# Twice\n\n## `nvcc`, and more\n")
    (tmp_path / "a.md").write_text(
        "[a](other%20page.md#twice-1) [b](other%20page.md#nvcc-and-more) `[c](code)`\n"
        '[d](gone.md) [e](#gone) ![f](gone.svg) [g][far] [h](..) <img src="gone.png">\n\n'
        "[far]: other%20page.md#twice-2\n"
    )
    assert broken_links([tmp_path / "a.md"], tmp_path) == [
        "a.md: gone.md leads nowhere",
        "a.md: #gone names no heading",
        "a.md: other%20page.md#twice-2 names no heading",
        "a.md: .. leads nowhere",
        "a.md: gone.svg leads nowhere",
        "a.md: gone.png leads nowhere",
    ]


def words_of(text):
    return re.findall(r"\w+", text.lower())


def test_the_glossary_is_in_order():
    terms = [words_of(term) for term in read(GLOSSARY).headings[1:]]
    assert terms == sorted(terms)


def test_each_term_links_to_lessons_that_use_it():
    assert not re.search(r"\[lesson \d+\]", read(GLOSSARY).text, re.IGNORECASE), "a link is not defined"
    faults = []
    glossary = GLOSSARY.read_text(encoding="utf-8")
    for entry in glossary.split("\n## ")[1:]:
        term = entry.splitlines()[0]
        numbers = re.findall(r"\[lesson (\d+)\](?!:)", entry, re.IGNORECASE)
        if not numbers:
            faults.append(f"{term} names no lesson")
        for number in numbers:
            # By the link, since an instructor's lesson may have the same number.
            page = ROOT / re.search(rf"\[lesson {number}\]: \.\./(.+)", glossary)[1]
            # The start of a word is enough: a page may say "diverges" for "divergence".
            if not all(word[:4] in read(page).text.lower() for word in words_of(term)):
                faults.append(f"lesson {number} does not speak of {term}")
    assert faults == []
