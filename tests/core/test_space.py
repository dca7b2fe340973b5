from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from calledshot.core.space import distance, sight, span, toward
from calledshot.text.units import FOOT, METER
from tests.helpers import state_from

FIELD = state_from("warehouse")
places = st.integers(-(10**9), 10**9)


def at(x, y):
    return SimpleNamespace(x=x, y=y)


@given(places, places)
def test_25_feet_is_25_feet_wherever_it_is_measured(x, y):
    assert distance(at(x, y), at(x + 15 * FOOT, y - 20 * FOOT)) == 25 * FOOT


def test_the_least_bit_past_a_limit_is_past_it():
    assert span(10**7, 1) == 10**7 + 1


@given(places, places, st.integers(0, 10**7))
def test_a_step_is_never_too_long_and_is_the_same_in_a_mirror(x, y, length):
    step = toward(at(0, 0), x, y, length)
    assert span(*step) <= length
    assert toward(at(0, 0), -x, -y, length) == (-step[0], -step[1])


@given(places, st.integers(1, 200), st.integers(0, 2))
def test_the_quick_line_is_within_a_limit_just_when_the_true_length_is(x, meters, over):
    limit, state = 5 * meters * METER, FIELD.copy()
    a, b = state.combatants["Vega"], state.combatants["Boss"]
    for dx, dy in ((limit, over), (3 * limit // 5, 4 * limit // 5 + over)):
        a.x, a.y, b.x, b.y = x, 0, x + dx, dy
        assert (sight.clear_line(state, a, b, "firearm")[0] <= limit) == (not over)
