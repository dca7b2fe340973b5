"""The main jobs, in Firefox. The other browser tests go into each of them, in Chromium."""

import pytest

from tests.web.firefox import firefox, firefox_path

pytestmark = pytest.mark.skipif(
    not firefox_path(), reason="needs Debian's firefox-esr, or a Firefox in CALLEDSHOT_FIREFOX"
)


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as page:
        yield page


@pytest.fixture
def page(server, tab):
    """A script error, an unhandled rejection or a policy breach fails the test."""
    yield tab
    faults = tab.take_faults()
    tab.driver.navigate("about:blank")
    assert not faults


def test_faults_of_a_page_are_noticed(server, page):
    page.open(server.link(server.gm_token, "lobby"))
    planted = """
        setTimeout(() => { throw new Error("thrown") });
        Promise.reject(new Error("rejected"));
        document.body.setAttribute("style", "color: red");
        setTimeout(arguments[0]);
    """
    page.driver.execute_async_script(planted, sandbox=None)
    noticed = "".join(page.take_faults())
    assert all(fault in noticed for fault in ("thrown", "rejected", "Content-Security-Policy"))


def test_the_gm_opens_an_example_moves_attacks_undoes_and_uses_the_menu(server, page):
    page.open(server.link(server.gm_token, "lobby"))
    page.press("…The open lot…")
    page.reaches(0)
    (x, y), (far, _) = (page.middle_of(f"{name} on the map") for name in ("Grymm", "Ganger"))
    meter = (far - x) / 10
    page.drag((x, y), (x + 4 * meter, y - 2 * meter))
    page.reaches(1)
    assert server.document["state"]["combatants"]["Grymm"]["at"] == [4, 2]

    page.press("Roll initiative")
    page.reaches(2)
    before = server.document["state"]
    target = "Ganger" if before["acting"][0] == "Grymm" else "Grymm"
    page.drag(page.middle_of(f"{target} on the map"))
    page.press("Roll")
    page.reaches(3)
    assert server.document["steps"][-1]["attacks"]
    page.press("Undo")
    page.reaches(4)
    assert server.document["state"] == before

    page.press("Menu")
    page.press("Game settings")
    page.says("Stray shots")


def test_a_player_answers_a_request_for_real_dice(server, page):
    server.open("open-lot")
    server.do("initiative rolls=9,1", "dice ask side=heroes")
    page.open(server.link(server.token_of("Grymm")), width=500)
    page.reaches(2)
    page.drag(page.middle_of("Ganger on the map"))
    page.press("Roll")
    page.type("What the dice show", "35")
    page.press("Enter")
    page.reaches(3)
    assert server.document["steps"][-1]["rolls"] == [35]


def test_a_fight_is_prepared_simulated_and_started(server, page):
    server.open("open-lot")
    page.open(server.link(server.gm_token, "prep"))
    page.press("Opposed d20…")
    for _ in range(2):
        page.press("Add combatant")
        page.press("Bruiser…")
    page.type("Fights", "500")
    page.press("Run")
    page.says("fights · typically")
    page.press("Start")
    page.press("As a new game…")
    page.control("Roll initiative")
    assert len(server.document["state"]["combatants"]) == 2
