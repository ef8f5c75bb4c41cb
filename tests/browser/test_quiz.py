import zipfile

from playwright.sync_api import expect

from tests.browser.lab import press
from tests.course.grading.test_week import gamelib, save, table

SIGN_IN, QUESTION, ANSWER, WRITE, HAND_IN = 1, 3, 4, 7, 8


def test_a_sealed_quiz_is_sat_marked_and_read_back(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gamelib("new-lesson quiz1 --sealed")
    gamelib(f"editions quiz1.ipynb '{lab.folder}'")
    with lab.open("quiz1.ipynb", home=tmp_path / "student") as notebook:
        card = notebook.game(SIGN_IN)
        for name, text in {"name": "Zoë 李", "id": "S42", "course": "STAT101"}.items():
            card.locator(f"input[name={name}]").fill(text)
        press(card, "Sign in")
        expect(card).to_contain_text("Signed in as Zoë 李 (S42)")
        expect(notebook.run(QUESTION).locator("mjx-container")).to_be_visible()
        editor = notebook.cell(ANSWER).locator(".cm-content")
        notebook.run(ANSWER)
        editor.fill('lesson.check("a_head", 1 - (1 - 1 / mine.n) ** mine.tosses)')
        expect(notebook.run(ANSWER)).to_contain_text("Recorded")
        notebook.screenshot("quiz-answer")
        notebook.game(WRITE).locator("textarea").fill("Coins <b>forget</b>.")
        card = notebook.game(HAND_IN)
        expect(card).to_contain_text("2 of 3 answers recorded")
        notebook.screenshot("quiz-hand-in")
        with notebook.page.expect_download() as download:
            press(card, "Download my hand-in")
        download.value.save_as("handin.json")

        gamelib("grade handin.json --plan .")
        save("marked.csv", [row | {"Mark": "1.5"} for row in table("grades-written.csv")])
        gamelib("grade handin.json --plan . --written marked.csv --feedback")
        page = notebook.page.context.new_page()
        with zipfile.ZipFile("grades-pages.zip") as pages:
            page.set_content(pages.read("Zoë 李 S42.html").decode())
        expect(page.locator(".total")).to_have_text("Total: 3.5 of 5")
        expect(page.get_by_text("Coins <b>forget</b>.")).to_be_visible()
        assert page.locator("img").evaluate("formula => formula.naturalWidth") > 0
