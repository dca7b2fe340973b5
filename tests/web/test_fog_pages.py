"""Fog in a real browser. A wall with a gate stands at x = 5, on a picture that is all red."""

import io
from email import message_from_bytes

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.fog.test_at_the_table import yard
from tests.web.pages import assert_accessible, assert_fits, card, press, token
from tests.web.serving import PHONE

PLACE = {"x": -5, "y": -10, "width": 25, "height": 20}
PIXELS_A_METER = 24
RED = (255, 0, 0)
WHERE = """async ([x, y]) => {
  const { toScreen } = await import("/static/table/camera.js");
  const [at, map] = [toScreen({ x, y }), document.querySelector(".map").getBoundingClientRect()];
  return { x: at.x + map.x, y: at.y + map.y };
}"""


def lay(server, picture):
    picture.save(file := io.BytesIO(), "PNG")
    assert server.gm.put("/api/picture", params=PLACE, content=file.getvalue()).status_code == 200


def plain(color=RED):
    return Image.new("RGB", (25 * PIXELS_A_METER, 20 * PIXELS_A_METER), color)


def shade(page, x, y):
    """How much of the picture's red shows at a place."""
    expect(page.locator(".scenery")).to_have_attribute("aria-busy", "false")
    page.evaluate("Promise.all([...document.querySelectorAll('image')].map((i) => i.decode()))")
    clip = page.evaluate(WHERE, [x, y]) | {"width": 3, "height": 3}
    red, green, *_ = Image.open(io.BytesIO(page.screenshot(clip=clip))).getpixel((1, 1))
    return "clear" if red - green > 190 else "faded" if red - green > 60 else "none"


def test_a_phone_shows_what_is_seen_and_the_gm_changes_the_fog_by_touch(server, visit):
    server.open(yard(mook=(12, 0)))
    lay(server, plain())
    gm = visit(server.link(server.gm_token), PHONE, color_scheme="light")
    ann = visit(server.link(server.token_of("Ann")), PHONE, color_scheme="dark")
    expect(gm.locator(".token.fogged")).to_have_count(1)
    ann.wait_for_selector("image", state="attached")
    ann.evaluate(
        """import("/static/table/camera.js").then(({ camera }) =>
          camera.update({ following: false, x: 0, y: 0, scale: 12 }))"""
    )
    assert [shade(ann, 3.3, 3.3), shade(ann, 8.3, 0.9)] == ["clear", "none"]
    expect(ann.locator(".token")).to_have_count(1)

    server.do("open gate")
    expect(token(ann, "Mook")).to_be_visible()
    assert [shade(ann, 8.3, 0.9), shade(ann, 8.3, 5.3)] == ["clear", "none"]
    server.do("close gate", "set Mook at=12,5")
    expect(card(ann, "Mook")).to_contain_text("last seen")
    assert shade(ann, 8.3, 0.9) == "faded"

    press(gm, "Fog of war")
    press(gm, "Players' eyes")
    expect(gm.get_by_role("button", name="Mook was last seen here")).to_be_visible()
    assert shade(gm, 8.3, 2.7) == "none"
    press(gm, "Players' eyes")
    expect(gm.locator(".token.fogged")).to_have_count(1)
    press(gm, "Reveal")
    gm.evaluate("import('/static/table/camera.js').then((camera) => camera.zoom(0.6))")
    finger = gm.context.new_cdp_session(gm)
    for kind, places in (("Start", [(7, 3)]), ("Move", [(13, 6)]), ("End", [])):
        points = [gm.evaluate(WHERE, place) for place in places]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(ann.get_by_role("button", name="Mook on the map")).to_be_visible()
    assert shade(ann, 8.3, 5.3) == "clear"
    assert_fits(gm)
    assert gm.locator(".fog-tools").bounding_box()["height"] < 110
    assert_accessible(gm)

    press(gm, "Reset")
    gm.get_by_label("Area").select_option("the whole map")
    expect(ann.locator(".token")).to_have_count(1)
    assert [shade(ann, 8.3, 5.3), shade(ann, 8.3, 0.9)] == ["none", "none"]
    press(gm, "Turn fog off")
    press(gm, "Show it all")
    expect(ann.locator(".token")).to_have_count(2)
    assert shade(ann, 8.3, 5.3) == "clear"


@pytest.mark.parametrize("detail", [{}, {"detail": PIXELS_A_METER / 3}])
def test_no_pixel_of_unexplored_ground_leaves_the_server(server, detail):
    def sent(beyond_the_wall):
        server.open(yard())
        picture = plain()
        picture.paste(plain(beyond_the_wall), (10 * PIXELS_A_METER, 0))
        lay(server, picture)
        server.do("open gate")
        opened = watcher.get("/api/scenery", params=detail).json()
        ids = ",".join(tile["id"] for tile in opened["tiles"])
        assert len(tiles(ids)) == ids.count(",") + 1
        server.do("undo")
        scenery = watcher.get("/api/scenery", params=detail).json()
        ids += "".join(f",{tile['id']}" for tile in scenery["tiles"])
        return scenery, tiles(ids), watcher.get("/api/picture").content

    def tiles(ids):
        form = watcher.get("/api/tiles", params={"ids": ids} | detail)
        head = f"Content-Type: {form.headers['content-type']}\r\n\r\n".encode()
        parts = message_from_bytes(head + form.content).get_payload()
        return {part.get_filename(): part.get_payload(decode=True) for part in parts}

    watcher = server.client(server.player_token)
    scenery, parts, whole = sent((0, 0, 255))
    assert (scenery, parts, whole) == sent((0, 255, 0))
    assert set(parts) == {tile["id"] for tile in scenery["tiles"]}
    assert len(parts) == (1 if detail else 2)
    colors = {color: count for count, color in Image.open(io.BytesIO(whole)).getcolors()}
    assert colors.keys() == {(*RED, 255), (0, 0, 0, 0)}
    assert 0.97 < colors[(*RED, 255)] / (10 * 20 * PIXELS_A_METER**2) <= 1


def test_a_phone_gets_a_small_picture_until_it_looks_closer(server, visit):
    def pixels_a_meter(scale):
        look = "(s) => import('/static/table/camera.js').then(({ camera }) => camera.update(s))"
        ann.evaluate(look, {"following": False, "x": 0, "y": 0, "scale": scale})
        assert shade(ann, 0.6, 0.6) == "clear"
        return ann.evaluate(
            """Promise.all([...document.querySelectorAll("image")].map(async (tile) => {
              const picture = Object.assign(new Image(), { src: tile.href.baseVal });
              await picture.decode();
              return Math.round(picture.width / tile.getAttribute("width"));
            }))"""
        )

    server.open(yard())
    lay(server, Image.new("RGB", (25 * 128, 20 * 128), RED))
    ann = visit(server.link(server.token_of("Ann")), PHONE)
    ann.wait_for_selector("image", state="attached")
    assert set(pixels_a_meter(50)) == {64}
    assert set(pixels_a_meter(200)) == {128}
