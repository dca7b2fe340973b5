import pytest

from calledshot.text.labels import label


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("hit_points", "Hit points"),
        ("ap", "AP"),
        ("ap_costs", "AP costs"),
        ("move_per_ap", "Move per AP"),
        ("armor.ac", "Armor AC"),
        ("armor_dp", "Armor DP"),
        ("wdb", "WDB"),
        ("pab", "PAB"),
        ("mer", "MER"),
        ("skills.smg", "Skills SMG"),
        ("dodge_cap", "Dodge cap"),
        ("armor.1.mark", "Armor 1 mark"),
        ("ammo.5.56 mm McRae", "Ammo 5.56 mm McRae"),
        ("ammo..45 pistol", "Ammo .45 pistol"),
        ("стрельба", "Стрельба"),
        ("", ""),
    ],
)
def test_a_key_is_labeled_in_words_with_initials_in_capitals(name, shown):
    assert label(name) == shown
