"""What is left after a cell is run again, the kernel restarts, or the notebook is saved and opened."""

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from .gestures import EXPLORE, at_step, caption, eventually, on_screen, press
from .harness import Lab

CANVAS = EXPLORE.format("[], [], kernel='linear', C=100")
PREDICTION = "from smoviz.course import margin\nmargin.predict_removal()"


def draw_three_points(lab):
    lab.player()
    for count, (brush, place) in enumerate([("● +1", "(1, 0)"), ("◆ −1", "(-1, 0)"), ("◆ −1", "(-1, 1)")], 1):
        press(lab.page, brush)
        lab.page.mouse.click(*on_screen(lab, place))
        eventually(lab, f"len(ex.X) == {count}")
    return lab.python("ex.X.tolist()")


def bring_back(lab):
    press(lab.run().page, "Bring back your drawing")
    expect(caption(lab.player())).to_contain_text("Converged")
    return lab.python("ex.X.tolist()")


def test_a_drawing_comes_back_after_a_rerun_and_after_a_restart(notebook):
    lab = notebook(CANVAS)
    drawn = draw_three_points(lab)
    lab.run().player()  # a run in which nothing is drawn must not wipe it either
    assert bring_back(lab) == drawn
    lab.page.mouse.click(*on_screen(lab, "(1, 1)"))
    eventually(lab, "len(ex.X) == 4")
    drawn, csv = lab.python("[ex.X.tolist(), ex.session.csv()]")
    expect(lab.page.locator(".smoviz-still")).to_contain_text("of 4 points")

    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.page.get_by_text("Your drawing", exact=True).click()
    with lab.page.expect_download() as download:
        lab.page.get_by_role("link", name="Save the points").click()
    assert download.value.path().read_bytes().decode() == csv
    lab.wait_for_kernel()
    assert bring_back(lab) == drawn


def test_a_saved_notebook_shows_what_was_last_on_screen(browser, server):
    with Lab(browser, server, CANVAS, "smoviz.explore('xor')") as lab:
        drawn = draw_three_points(lab.run())
        lab.run(1).player(1).get_by_role("slider").fill("7")
        at_step(lab.player(1), 7)
        for still, words in zip(lab.page.locator(".smoviz-still").all(), ["3 of 3 points", "Step 7 of"], strict=True):
            expect(still).to_contain_text(words)
            expect(still).to_be_hidden()
        lab.command("docmanager:save")
    with Lab(browser, server, name=lab.name) as reopened:
        page = reopened.page
        expect(page.get_by_text("3 of 3 points")).to_be_visible()
        expect(page.get_by_text("model not found").first).to_be_attached()
        expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)
        assert bring_back(reopened) == drawn

        html, _ = HTMLExporter().from_notebook_node(nbformat.read(server.folder / lab.name, 4))
        page.route("**/*", lambda route: route.abort())
        page.set_content(html)
        for words in "3 of 3 points", "Step 7 of":
            expect(page.get_by_text(words)).to_be_visible()
        expect(page.locator(".smoviz-still img").first).to_be_visible()


def test_a_prediction_keeps_its_question_and_its_answer(browser, server):
    with Lab(browser, server, PREDICTION) as lab:
        press(lab.run().page, "It turns")
        expect(lab.page.locator(".smoviz-saved")).to_contain_text("● It turns")
        expect(lab.page.get_by_text("Not this one").filter(visible=True)).to_have_count(1)
        lab.command("docmanager:save")
    with Lab(browser, server, name=lab.name) as reopened:
        page = reopened.page
        expect(page.get_by_text("model not found")).to_be_attached()
        expect(page.get_by_text("model not found")).to_be_hidden()
        expect(page.get_by_text("● It turns")).to_be_visible()
        reopened.run()
        expect(page.locator("button.mod-active")).to_have_text("It turns")
        expect(page.get_by_text("Not this one").filter(visible=True)).to_have_count(1)
