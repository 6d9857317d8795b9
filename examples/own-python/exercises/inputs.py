"""The arguments of `decode`, as a Hypothesis strategy."""

from hypothesis import strategies as st

run = st.tuples(st.sampled_from("xyz"), st.integers(1, 4))
runs = st.fixed_dictionaries({"runs": st.lists(run, max_size=5)})
