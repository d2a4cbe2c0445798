import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run python -m tests.reference"


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    linked = {page: re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")) for page in PAGES}

    assert [link for page in PAGES for link in linked[page] if not (page.parent / link).exists()] == []
    assert {ROOT / link for link in linked[PAGES[0]]} >= set(PAGES[1:])


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs Debian's openssl")
def test_the_dice_page_prints_what_it_says():
    page = (ROOT / "docs" / "dice.md").read_text(encoding="utf-8")
    script, shown = re.search(r"```sh\n(.*?)```\n\nIt prints:\n\n```\n(.*?)```", page, re.DOTALL).groups()

    assert subprocess.run(["sh", "-c", script], capture_output=True, text=True).stdout == shown
