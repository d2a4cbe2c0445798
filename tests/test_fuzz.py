import pytest

from tests.bench.fuzz import TARGETS, fuzz


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_read_or_refused_and_never_crashes(name):
    seen, faults = fuzz(name, cases=200, seed=2)
    assert faults == []
    assert seen["read"] > 0
    assert seen["refused"] > 0
