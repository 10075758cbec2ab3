"""The page, in real headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from gridhop import World
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

ISLES = Path(__file__).parents[3] / "examples/isles"
HOSTILE = "</script><img src=x onerror=alert(1)>"
QUIET = """headless disable-gpu disable-quic no-first-run disable-background-networking
    disable-component-update disable-sync"""


@pytest.fixture
def page(tmp_path):
    targets = [{"x": 14, "y": 14, "name": HOSTILE}, {"x": 84, "y": 43, "name": "Nacre", "stay": 9}, (23, 44)]
    plan = World.load(ISLES / "world.toml").tour(targets, "Harbour", in_order=True, unlock_on_visit=True)
    (tmp_path / "page.html").write_text(plan.html(), encoding="utf-8")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert chromium and driver, "this test needs chromium and chromedriver on the PATH"
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*QUIET.split(), f"user-data-dir={tmp_path / 'profile'}", *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        browser.get((tmp_path / "page.html").as_uri())
        yield browser
        assert browser.get_log("browser") == []


def find(page, selector):
    return page.find_elements(By.CSS_SELECTOR, selector)


def drawing(page):
    return page.execute_async_script(
        "requestAnimationFrame(() => arguments[0](document.getElementById('map').toDataURL()))"
    )


def test_a_leg_is_chosen_and_a_tick_survives_a_reload(page):
    assert HOSTILE in find(page, "#legs")[0].get_attribute("textContent") and not find(page, "img")
    overview = drawing(page)
    find(page, "#legs button")[2].click()
    assert find(page, ".chosen .number")[0].text == "2." and drawing(page) != overview
    find(page, "#legs input")[1].click()
    page.refresh()
    assert [box.is_selected() for box in find(page, "#legs input")] == [False, True, False]


def test_it_works_by_keyboard_at_phone_width(page):
    page.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride", dict(width=360, height=700, deviceScaleFactor=2, mobile=True)
    )
    find(page, "#legs button")[0].send_keys(Keys.END)
    page.switch_to.active_element.send_keys("x")
    assert find(page, "#count")[0].text == "1 of 3 ticked off"
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
    assert find(page, "#map")[0].size["height"] > 200 and find(page, ".chosen")[0].is_displayed()


def test_stays_and_detours_are_shown(page):
    assert "Stay at Nacre" in find(page, "#legs .stay")[0].get_attribute("textContent")
    assert "[detour to unlock it]" in find(page, "#legs")[0].get_attribute("textContent")
    assert find(page, "#legend .stay")[0].is_displayed() and find(page, "#legend .detour")[0].is_displayed()
    assert not find(page, "#legend .left-out")[0].is_displayed()


@pytest.mark.parametrize(("start", "budget", "ticks"), [((0, 0), 6, 1), (None, 0, 0)])
def test_what_is_left_out_is_drawn_but_has_no_tick(page, tmp_path, start, budget, ticks):
    targets = [{"x": 4, "y": 0, "stay": 1}, {"x": 9, "y": 3, "stay": 1, "name": HOSTILE}]
    (tmp_path / "page.html").write_text(World().tour(targets, start, budget=budget).html(), encoding="utf-8")
    page.refresh()
    assert len(find(page, "#legs input")) == ticks and not find(page, "img")
    assert find(page, "#legend .left-out")[0].is_displayed()
    with_them = drawing(page)
    page.execute_script("data.leftOut = []; map.redraw()")
    assert drawing(page) != with_them


def test_a_tick_survives_another_choice(page, tmp_path):
    targets = [{"x": 4, "y": 0}, {"x": 9, "y": 0}, {"x": -5, "y": 0}]

    def ticks(**rules):
        (tmp_path / "page.html").write_text(World().tour(targets, (0, 0), **rules).html(), encoding="utf-8")
        page.refresh()
        return [box.is_selected() for box in find(page, "#legs input")], find(page, "#count")[0].text

    assert ticks(any=2) == ([False, False], "0 of 2 ticked off")
    find(page, "#legs input")[1].click()
    assert ticks(any=1) == ([False], "0 of 1 ticked off")
    assert ticks() == ([False, False, True], "1 of 3 ticked off")


def test_a_far_target_that_is_left_out_does_not_shrink_the_route(page, tmp_path):
    def drawn(targets):
        (tmp_path / "page.html").write_text(World().tour(targets, (0, 0), any=1).html(), encoding="utf-8")
        page.refresh()
        return page.execute_script("return map.px(4) - map.px(0)")

    assert drawn([(4, 0), (900_000, 0)]) == pytest.approx(drawn([(4, 0)]), rel=0.2)
