"""What saves a GM clicks while the players wait, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.pages import assert_accessible, card, press, reaches, token
from tests.web.serving import PHONE


@pytest.fixture
def open_table(server, visit):
    def opened(source, *commands):
        server.open(source)
        if commands:
            server.do(*commands)
        page = visit(server.link(server.gm_token))
        reaches(page, len(commands))
        return page

    return opened


def encounter(*foes):
    """Ann and Ben, far from some unarmed foes."""
    party = [{"name": name, "side": "party", "at": [0, y]} for y, name in enumerate(("Ann", "Ben"))]
    others = [{"side": "foes", "at": [90 + 3 * x, 0], **foe} for x, foe in enumerate(foes)]
    return {"rules": "paradox", "combatants": party + others}


def commands(server):
    return [step["command"] for step in server.document["steps"]]


def test_one_button_plays_the_enemies_until_a_player_is_up(server, open_table):
    page = open_table(encounter({"name": "Mook", "count": 3}), "initiative rolls=2,1,10,9,8")
    press(page, "Play enemies")
    expect(page.locator(".stop.up")).to_contain_text("Ann")
    expect(page.get_by_role("button", name="Play enemies")).to_be_disabled()
    assert commands(server)[1:] == ["auto"] * 3


def test_real_dice_are_chosen_from_the_top_bar_typed_a_box_a_die_or_rolled(server, open_table):
    data = encounter({"name": "Mook"})
    data["combatants"][0]["reflexes"] = 95  # Two dice for initiative.
    page = open_table(data, "dice ask")
    press(page, "Dice: real")
    press(page, "The players roll real dice")
    reaches(page, 3)
    assert commands(server)[1:] == ["dice roll", "dice ask side=party"]
    press(page, "Roll initiative")
    expect(page.get_by_label("Die 1")).to_be_focused()
    assert_accessible(page)
    page.keyboard.type("7 3\n")
    expect(page.locator(".dock h2")).to_contain_text("Ben rolls")
    press(page, "Roll for me")
    reaches(page, 4)
    assert server.document["steps"][-1]["rolls"][:2] == [7, 3]
    server.gm.post("/api/commands", json={"command": "initiative"})
    press(page, "Roll the rest")
    reaches(page, 5)


def test_reinforcements_come_from_the_bestiary_under_a_free_name(server, open_table):
    page = open_table(encounter({"name": "Soldier", "count": 2}))
    press(page, "Add to foes")
    page.get_by_role("combobox", name="Bestiary").select_option("soldier")
    press(page, "Add")
    expect(card(page, "Soldier B")).to_contain_text("rifle")
    assert server.document["state"]["combatants"]["Soldier B"]["side"] == "foes"


def test_tokens_that_would_share_their_letters_get_more(open_table):
    page = open_table(encounter({"name": "Ganger", "count": 2}, {"name": "Gunman 1"}))
    expect(page.locator(".token .initials")).to_have_text(["An", "Be", "Ga1", "Ga2", "Gu1"])


def test_a_target_out_of_reach_can_be_approached(server, open_table):
    page = open_table(encounter({"name": "Mook"}))
    token(page, "Mook").click()
    press(page, "Move toward Mook")
    press(page, "Move")
    reaches(page, 1)
    assert commands(server) == ["move Ann Mook"]


def test_a_target_picked_before_the_verbs_have_come_still_gets_its_odds(server, open_table):
    page, held = open_table("open-lot"), []
    page.route("**/api/verbs?*", lambda route: held.append(route))
    page.reload()
    token(page, "Ganger").click()
    expect(card(page, "Ganger")).to_contain_class("target")
    page.route("**/api/verbs?*", lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(page.locator(".way.chosen")).to_contain_text("needs 54")


def test_the_log_returns_to_its_end_when_play_goes_on(server, open_table):
    page = open_table("open-lot", *(f"note line {number}" for number in range(45)))
    page.locator('[data-step="1"] .summary').click()
    expect(page.locator('[data-step="45"]')).not_to_be_in_viewport()
    server.do("note the last")
    expect(page.locator('[data-step="46"]')).to_be_in_viewport()


def test_a_won_fight_offers_a_rest_and_the_next_fight(server, open_table):
    page = open_table("open-lot", "set Ganger status=dead")
    expect(page.locator(".outcome")).to_have_text("Victory: heroes")
    assert_accessible(page)
    press(page, "Rest")
    page.get_by_role("textbox", name="Time").fill("7d")
    page.keyboard.press("Enter")
    expect(page.locator(".clock")).to_have_text("7 d")
    page.get_by_role("link", name="Next fight").click()
    expect(page.get_by_role("dialog")).to_contain_text("The party as they are now")


def test_a_waiting_player_sees_what_just_happened_and_their_own_card_first(server, visit):
    server.open(encounter({"name": "Mook"}))
    phone = visit(server.link(server.token_of("Ben")), PHONE)
    server.do("surrender Mook")
    expect(phone.locator(".latest")).to_contain_text("Mook surrenders")
    expect(phone.locator(".card .name")).to_have_text(["Ben", "Ann", "Mook"])


def test_a_player_is_reminded_of_attacks_on_them_until_their_turn_is_over(server, visit):
    server.open("warehouse")
    phone = visit(server.link(server.token_of("Vega")), PHONE)
    expect(card(phone, "Vega")).to_be_visible()
    server.do("attack Boss Vega rolls=100", "attack Boss Okoro rolls=100", "surrender Boss")
    latest = phone.locator(".latest")
    expect(latest.locator(".told")).to_have_text([re.compile("at Vega"), "Boss surrenders."])
    server.do("initiative rolls=10,10,1,1,1,1,1,1")
    expect(phone.get_by_role("button", name="End turn")).to_be_visible()
    server.do("next", "surrender Ganger 1")
    expect(latest).to_have_text("Ganger 1 surrenders.")
