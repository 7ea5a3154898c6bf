import contextlib

import pytest
from playwright.sync_api import expect

from .gestures import EXPLORE, at_step, caption, press
from .harness import PLAYER, Server


@pytest.mark.parametrize("app", ["notebook", "voila"])
def test_the_explorer_works_in(app, browser, tmp_path):
    with Server(tmp_path, app) as server, contextlib.closing(browser.new_page()) as page:
        name = server.write([EXPLORE.format("")])
        page.set_default_timeout(60_000)
        if app == "voila":
            page.goto(f"{server.url}/voila/render/{name}")
        else:
            page.goto(f"{server.url}/notebooks/{name}?token={server.token}")
            page.wait_for_function(
                "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
            )
            page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        player = page.locator(f"{PLAYER}[data-step]")
        press(player, "Next step")
        page.keyboard.press("ArrowRight")
        at_step(player, 2)
        page.get_by_label("Kernel", exact=True).select_option("Linear")
        expect(caption(player)).to_contain_text("Converged")
