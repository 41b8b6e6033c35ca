"""The README and the manual's pages lead to one another."""

import re
from pathlib import Path

from dealer_trainer.drills.skills import TRAPS

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").glob("*.md"))


def test_the_readme_lists_each_page_once():
    listed = re.findall(r"(?m)^\| \[[^]]+\]\(docs/([^)]+)\)", (ROOT / "README.md").read_text("utf-8"))
    assert sorted(listed) == [page.name for page in PAGES]


def test_every_link_leads_to_a_file_and_a_heading():
    for page in (*ROOT.glob("*.md"), *PAGES):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8")) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            assert not anchor or anchor in anchors, (page.name, path, anchor)


def test_the_page_of_skills_names_every_trap_as_the_screens_do():
    listed = re.findall(r"(?m)^- `([\w-]+)`: (.*?)(?: \(basic\))?$", (ROOT / "docs/skills.md").read_text("utf-8"))
    assert dict(listed) == {trap.id: trap.name for trap in TRAPS.values()}


def test_each_guide_opens_with_five_tasks_that_have_a_picture_each_and_no_picture_is_left_over():
    for name in ("trainees", "instructors", "running"):
        sections = (ROOT / "docs" / f"{name}.md").read_text("utf-8").split("\n## ")[1:6]
        assert [(section[0], section.count("](images/")) for section in sections] == [(n, 1) for n in "12345"], name
    shown = {
        name for page in (ROOT / "README.md", *PAGES) for name in re.findall(r"images/([^)]+)", page.read_text("utf-8"))
    }
    assert shown == {picture.name for picture in (ROOT / "docs" / "images").iterdir()}
