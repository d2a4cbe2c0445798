import random
from pathlib import Path

import pytest

from engine.refusal import Refusal
from engine.text import decoded
from tests.engine.test_mat_reader import MATCH

HERE = Path(__file__).parent
FILES = {
    "a match": MATCH,
    "a match with no header": MATCH[MATCH.index("3 point") :],
    "one name in a long match": MATCH.replace("Zoë", "ann") * 60 + MATCH.replace("Zoë", "ann", 3),
    "a record": (HERE / "example-game.json").read_text().replace("{", '{"names": {"1": "Zoë"},', 1),
    "a long config": (HERE.parents[1] / "config.example.toml").read_text("utf-8") + 'name = "Zoë"\n',
    "a short config": '[console]\nname = "Zoë"\n',
    "a token": '[discord]\ntoken = "MTE4x.GhZ_k-9QzXw1"  # Zoë\n',
}
WESTERN = ["ann", "Zoë", "José", "Jörg Köhler", "Søren", "Ægir Þór", "Éloïse", "Œuvre Šárka", "d’Arc €"]
OTHERS = ["王小明", "Дмитрий", "Иван_77", "🎲bo🎲", "Max 😎", "🇩🇰Lars", "Łukasz", "محمد", "さくら", "Nguyễn"]
UTFS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(
    ("encoding", "mark"), [("cp1252", ""), *((utf, mark) for utf in UTFS for mark in ("", "\ufeff"))]
)
def test_a_file_is_the_same_text_however_it_was_saved(file, encoding, mark):
    for name in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        for line_end in "\n", "\r\n":
            text = FILES[file].replace("Zoë", name).replace("\n", line_end)
            assert decoded((mark + text).encode(encoding)) == text


def test_no_bytes_are_no_text_and_no_error():
    assert decoded(b"") == ""


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(Refusal, match="not text in UTF-8"):
        decoded(random.Random(1).randbytes(5000))
