"""What the page says, shows and saves is true of the board as it stands."""

import numpy as np
from pictures import framed, sample_puzzle, written_in
from playwright.sync_api import expect
from web_server import HOUSE, SUDOKU, png, printed
from web_user import SOLVED, UNSOLVABLE, on

from gridlens.drawing.colours import RED
from gridlens.files.loading import load_picture
from gridlens.solve.formats import read_puzzles, write_puzzle

HOUSE_FILE = write_puzzle(HOUSE, "json"), "house.json"
SUDOKU_FILE = write_puzzle(SUDOKU, "json"), "sudoku.json"
KUROMASU_LINK = "https://puzz.link/p?kurodoko/4/3/3k6j5"
# The next link that is followed is noted, and not opened.
CATCH_A_LINK = """() => document.addEventListener("click", function note(event) {
    if (!event.target.closest("a")) return;
    event.preventDefault();
    document.body.dataset.followed = event.target.closest("a").href;
    document.removeEventListener("click", note);
})"""


def fills_in(user, spot, text):
    user.taps(spot)
    user.page.locator("#editor").get_by_role("textbox").fill(text)


@on("phone", "desktop")
def test_a_typed_value_counts_when_the_next_tap_is_elsewhere(user):
    user.opens(*HOUSE_FILE)
    fills_in(user, "r5", "3 3")
    user.press("Close")
    user.sees(UNSOLVABLE)
    fills_in(user, "r1", "2")
    saved = read_puzzles(user.downloads("Puzzle file as .json")[1])[0][0]
    assert saved.to_json()["rows"][0:5:4] == [[2], [3, 3]]
    fills_in(user, "r2", "5")
    user.taps((5, 5))
    expect(user.card("Row 2")).to_contain_text("changed to 5.")


@on("desktop")
def test_a_button_that_needs_a_verdict_waits_for_that_on_the_typed_value(user):
    user.opens(KUROMASU_LINK, "link.txt")
    fills_in(user, (0, 0), "")
    user.press("Reveal")
    expect(user.page.locator("#do-answer")).to_have_attribute("aria-pressed", "true")
    expect(user.card("Row 1, column 1")).to_contain_text("changed to no clue.")


@on("desktop")
def test_the_link_holds_a_value_that_was_just_typed(user):
    user.opens(KUROMASU_LINK, "link.txt")
    user.page.evaluate(CATCH_A_LINK)
    fills_in(user, (0, 0), "2")
    user.page.get_by_role("link", name="puzz.link").click()
    changed = KUROMASU_LINK.replace("3k", "2k")
    expect(user.page.locator("body")).to_have_attribute("data-followed", changed)


def test_a_button_waits_for_a_typed_value_that_is_refused(user):
    user.opens(*HOUSE_FILE)
    fills_in(user, "r3", "lots")
    user.press("New picture")
    expect(user.page.locator("#editor .error")).to_contain_text("Row 3 cannot be 'lots'")
    user.press("New picture")
    user.sees("Stuck on a puzzle?")


def test_a_wrong_number_is_quoted_as_read_and_one_tap_corrects_it_in_the_download_too(user):
    user.opens(png(framed(written_in(SUDOKU, ["?3?67????", *["?" * 9] * 8]).image)))

    def is_called_wrong():
        pixels = load_picture(user.downloads("Picture with the answer")[1]).pixels
        return (np.abs(pixels.astype(int) - RED).max(-1) < 25).any()

    user.press("Check", "Tell me more")
    user.sees("Row 1, column 2 reads as 3.")
    assert user.serious_faults() == []
    assert is_called_wrong()
    for wrong in "34":
        user.press(f"Row 1, column 2 holds {wrong}")
        expect(user.page.locator("#advice-body")).not_to_contain_text("reads as")
        user.sees("1 mistake")
        user.press("Undo")
        user.sees("Row 1, column 2 reads as 3.")
    user.press("Row 1, column 2 holds 5")
    user.sees("No mistakes so far")
    assert not is_called_wrong()


def test_clues_that_were_saved_unsure_stay_so_until_they_are_confirmed(user):
    user.opens(HOUSE_FILE[0], "house.unsure.json")
    assert user.downloads("Puzzle file as .non")[0] == "house.unsure.non"
    assert user.downloads("Picture with the answer")[0] == "house.unsure.png"
    user.press("Every clue is read right")
    user.waits()
    assert user.downloads("Puzzle file as .non")[0] == "house.non"


@on("desktop")
def test_a_block_is_put_into_a_kakuro_with_its_sums_and_taken_out_again(user):
    kakuro = sample_puzzle("simulated-kakuro")
    missed = kakuro.with_clues({"r4c5": 0, "r4c5-across": 0, "r4c5-down": 0})
    user.opens(write_puzzle(missed, "json"), "kakuro.json")
    user.taps((3, 4))
    user.text("Change what is printed here").click()
    user.page.locator("#editor").get_by_role("button", name=" is #").click()
    user.waits()
    for target in ("r4c5-across", "r4c5-down"):
        user.taps((3, 4))
        field = user.page.locator("#editor").get_by_role("textbox", name=kakuro.name_target(target))
        field.fill(str(kakuro.clue(target)))
        user.press("Close")
        expect(user.page.locator("#editor")).to_be_hidden()
        user.waits()
    user.reloads()
    user.sees(SOLVED)
    assert read_puzzles(user.downloads("Puzzle file as .json")[1])[0][0] == kakuro
    user.press("Undo", "Undo", "Undo")
    assert read_puzzles(user.downloads("Puzzle file as .json")[1])[0][0] == missed


@on("desktop")
def test_the_clues_of_a_clean_board_are_dark_in_dark_mode(user):
    user.opens(*SUDOKU_FILE)
    expect(user.page.locator("#board-layer text").first).to_have_css("fill", "rgb(21, 25, 28)")


@on("desktop")
def test_a_hint_leaves_the_candidates_of_its_cell_in_sight(user):
    user.opens(printed(SUDOKU))
    user.press("Hint", "Tell me more", "Tell me more")
    [(row, column, value), *_] = user.slide()["moves"]
    user.taps((row, column))
    user.press("Candidates", "1", "Candidates", "Close")
    expect(user.page.locator("#advice-layer .step text")).to_contain_text([value])
    box = user.page.locator("#marks-layer text").bounding_box()
    shown = load_picture(user.page.screenshot(clip=box)).pixels
    assert shown[..., 0].min() < 150  # The hint's own colours are all rich in red.


def test_a_hint_goes_when_the_board_changes_unless_it_is_being_followed(user):
    user.opens(*HOUSE_FILE)
    card = user.page.locator("#advice")
    user.press("Hint")
    user.sees_title("Hint 1")
    user.taps((0, 4))
    user.press("Filled", "Close")
    expect(card).to_be_hidden()

    user.press("Hint", "Tell me more", "Tell me more")
    first, second, *rest = user.slide()["moves"]
    labels = {"#": "Filled", "x": "Crossed"}
    user.taps(first[:2])
    user.press(labels[first[2]], "Close")
    assert user.slide()["moves"] == [second, *rest]
    user.taps(second[:2])
    user.press("Crossed" if second[2] == "#" else "Filled")
    expect(card).to_be_hidden()
