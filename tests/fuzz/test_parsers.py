import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import SEEDS

edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 4), st.binary(max_size=4)), max_size=4)


@pytest.mark.parametrize("target", SEEDS)
@settings(max_examples=150)
@given(data=st.data())
def test_a_damaged_file_is_read_whole_or_refused_cleanly(target, data):
    text = data.draw(st.sampled_from(SEEDS[target]))
    content = bytearray(text.encode(data.draw(st.sampled_from(["utf-8", "utf-16"]))))
    for where, removed, inserted in data.draw(edits):
        start = int(where * len(content))
        content[start : start + removed] = inserted
    target(bytes(content))
