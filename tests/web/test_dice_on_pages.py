"""Real dice, lost replies, turns and the outcome, on the GM's screen and on phones."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import assert_accessible, assert_fits, press, reaches, token
from tests.web.serving import PHONE
from tests.web.test_asks import party


@pytest.fixture
def pages(server, visit):
    """Ann and Ben share the first phase."""
    server.open(party())
    server.do("set Ann Ben Mook physical.reflexes=60")
    phones = [visit(server.link(server.token_of(name)), PHONE) for name in ("Ann", "Ben")]
    return visit(server.link(server.gm_token)), *phones


def dock(page):
    return page.locator(".dock")


def shoot(phone):
    dock(phone).get_by_role("button", name="Mook").click()
    expect(phone.locator(".way.chosen")).to_be_visible()
    press(phone, "Roll")


def test_one_players_request_blocks_no_one_and_she_can_cancel_it(server, pages):
    gm, ann, ben = pages
    server.do("initiative rolls=9,9,1", "dice ask side=party")
    shoot(ann)
    for page in pages:
        expect(dock(page)).to_contain_text("Ann rolls 1d100")
    expect(dock(gm).get_by_role("button", name="Mook")).to_be_visible()
    shoot(ben)
    ben.get_by_label("What the dice show").fill("99")
    press(ann, "Cancel")
    expect(dock(ann)).to_contain_text("Your turn")
    press(ben, "Enter")
    expect(dock(ben)).to_contain_text("Ben rolls 99 (needs")


def test_a_request_that_its_turn_has_left_behind_goes_and_says_so(server, pages):
    gm, ann, ben = pages
    server.do("initiative rolls=9,5,1", "dice ask side=party")
    shoot(ann)
    expect(dock(gm)).to_contain_text("Ann rolls")
    press(gm, "Next turn")
    expect(ann.locator(".toast")).to_contain_text("No longer wanted")
    expect(dock(ben)).to_contain_text("Your turn")
    expect(dock(gm)).not_to_contain_text("rolls")


def test_everyone_rolls_initiative_at_once(server, pages):
    gm, ann, ben = pages
    reaches(gm, server.do("dice ask")["revision"])
    press(gm, "Roll initiative")
    expect(dock(gm)).to_contain_text("3 roll for initiative")
    assert_accessible(gm)
    ann.get_by_label("What the dice show").fill("7")
    assert_fits(ann)
    ben.get_by_label("What the dice show").fill("8")
    press(ben, "Enter")
    gm.get_by_role("form", name="Mook rolls").get_by_role("textbox").fill("2")
    gm.keyboard.press("Enter")
    expect(dock(gm)).to_contain_text("Ann rolls 1d10")
    press(ann, "Enter")
    expect(dock(ben)).to_contain_text("Your turn")
    assert server.document["steps"][-1]["rolls"] == [7, 8, 2]


def test_a_shot_whose_reply_is_lost_is_fired_once_and_not_offered_again(server, pages):
    _, ann, _ = pages
    server.do("initiative rolls=9,5,1")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    ann.route("**/api/commands*", lose_the_reply, times=2)
    shoot(ann)
    expect(dock(ann)).to_contain_text("Your turn")
    expect(ann.locator(".toast")).to_have_count(0)
    assert [step["command"][:6] for step in server.document["steps"]].count("attack") == 1


def test_a_phone_offers_to_end_only_a_turn_that_it_can_end(server, pages):
    _, ann, ben = pages
    server.do("initiative rolls=9,9,1")
    press(ben, "End turn")
    expect(dock(ben)).to_contain_text("Ann is up")
    server.do("hold Ann", "next")
    expect(dock(ann)).to_contain_text("You hold an action")
    expect(ann.get_by_role("button", name="End turn")).to_have_count(0)
    server.do("set Mook status=dead")
    for phone in (ann, ben):
        expect(dock(phone)).to_contain_text("The fight is over")
        expect(phone.locator(".outcome")).to_have_text("Victory: party")


def test_no_victory_is_shown_while_a_shot_is_owed(server, visit):
    server.open("standoff")
    gm = visit(server.link(server.gm_token))
    reaches(gm, server.do("initiative rolls=3,3", "set Robber lethal=30")["revision"])
    expect(gm.locator(".slots")).to_contain_text("Robber")
    expect(gm.locator(".outcome")).to_have_count(0)
    server.do("next", "next")
    expect(gm.locator(".outcome")).to_have_text("Victory: police")


def test_a_phone_follows_a_new_name_and_a_sneak_and_says_why_it_only_watches(server, pages):
    _, ann, ben = pages
    server.do("set Ann name=Anya", "hide Anya", "initiative rolls=9,5,1")
    expect(ann.locator(".topbar")).to_contain_text("Playing Anya")
    expect(token(ann, "Anya")).to_be_visible()
    press(ann, "End turn")
    expect(dock(ben)).to_contain_text("Your turn")
    expect(ben.locator("body")).not_to_contain_text("Anya")
    server.do("remove Anya")
    expect(dock(ann)).to_contain_text("Ann is not in this game")


def test_a_tab_that_opens_out_of_sight_holds_no_stream_until_it_is_seen(server, visit):
    server.open("open-lot")
    hide = "window.away = true; Object.defineProperty(document, 'hidden', {get: () => away})"
    page, streams = visit("about:blank", first=hide), []
    page.on("request", lambda request: "/api/events" in request.url and streams.append(request))
    page.goto(server.link(server.player_token))
    reaches(page, 0)
    server.do("next")
    page.wait_for_load_state("networkidle")
    assert not streams
    page.evaluate("away = false; document.dispatchEvent(new Event('visibilitychange'))")
    reaches(page, 1)


def test_a_browser_that_is_too_old_is_told_so(server, visit):
    server.open("open-lot")
    for page in ("", "prep"):
        old = visit(
            server.link(server.gm_token, page), first="delete HTMLElement.prototype.popover"
        )
        expect(old.locator(".too-old")).to_contain_text("Safari 17")


@pytest.mark.parametrize(
    "fault", ["setTimeout(() => null.x)", "void Promise.reject(new Error('x'))"]
)
def test_a_fault_in_a_page_is_noticed_by_these_tests(server, visit, fault):
    page = visit(server.link(server.gm_token))
    with page.expect_event("pageerror"):
        page.evaluate(fault)
    assert visit.faults.pop()


def test_rolling_the_rest_keeps_the_dice_that_have_been_typed(server, pages):
    gm = pages[0]
    reaches(gm, server.do("dice ask")["revision"])
    press(gm, "Roll initiative")
    for name, face in (("Ben", "3"), ("Mook", "4")):
        gm.get_by_role("form", name=f"{name} rolls").get_by_role("textbox").fill(face)
    press(gm, "Roll the rest")
    reaches(gm, 3)
    assert server.document["steps"][-1]["rolls"][1:] == [3, 4]
