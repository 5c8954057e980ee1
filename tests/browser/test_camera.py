"""The live camera, fed with simulated hand-held video through Chromium's fake camera."""

import base64
import re

import numpy as np
import pytest
from conftest import CHROMIUM, SITES
from pictures import (
    SAMPLES,
    blurred,
    framed,
    only_result,
    page_of,
    plain_scene,
    sample_puzzle,
    written_in,
)
from playwright.sync_api import expect, sync_playwright
from web_server import SUDOKU, png, printed
from web_user import PATIENCE_MS, SCREENS, SOLVED, User

from benchmarks.tracking import moved
from gridlens.drawing import print_puzzle
from gridlens.files.loading import load_picture
from gridlens.pipeline.result import NOT_ALL_CHECKED
from gridlens.solve.formats import read_puzzles
from gridlens.vision.mesh import Mesh
from training import handheld

SIZE = (600, 800)
NEXT = type(SUDOKU)(SUDOKU.grid[::-1])
ONE_RIGHT = ["?5?67????", *["?" * 9] * 8]
ONE_WRONG = [*ONE_RIGHT[:8], "1????????"]
WATCH_CAMERAS = """{
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        if (window.refusal) throw new DOMException("", window.refusal);
        const stream = window.paper ? paper.captureStream(15) : await open(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    };
}"""
# A camera that shows the picture given, for tests that change the paper while it runs. Chromium
# maps its fake camera's file into memory, and the camera dies if that file is rewritten meanwhile.
SHOW_PAPER = """async (data) => {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt());
    window.shown = await createImageBitmap(new Blob([bytes]));
    if (window.paper) return;
    window.paper = document.createElement("canvas");
    Object.assign(paper, { width: shown.width, height: shown.height });
    const film = () => {
        if (!window.paper) return;
        paper.getContext("2d").drawImage(shown, 0, 0);
        setTimeout(film, 66);
    };
    film();
}"""
# What a browser does to a camera's track when a call comes in or ends, or the camera is unplugged.
BEFALL = """(type) => {
    Object.defineProperty(tracks.at(-1), "muted", { value: type === "mute", configurable: true });
    tracks.at(-1).dispatchEvent(new Event(type));
}"""
HIDE_PAGE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Each frame on show, by its number, with the digits that are drawn on it and their places in it.
WATCH_FRAMES = f"""async (enough) => {{
    const canvas = document.getElementById("finder-frame");
    const seen = new Map();
    while (seen.size < enough) {{
        await new Promise(requestAnimationFrame);
        const view = canvas.getBoundingClientRect();
        const scale = Math.min(view.width / canvas.width, view.height / canvas.height);
        const inFrame = (box) => [
            (box.x + box.width / 2 - view.x - view.width / 2) / scale + canvas.width / 2,
            (box.y + box.height / 2 - view.y - view.height / 2) / scale + canvas.height / 2,
        ];
        const digits = [...document.querySelectorAll("#finder-drawing text")]
            .filter((text) => getComputedStyle(text).visibility === "visible")
            .map((text) => [text.textContent, inFrame(text.getBoundingClientRect())]);
        seen.set(({handheld.NUMBER_ON_SHOW})(canvas), digits);
    }}
    return [...seen];
}}"""


@pytest.fixture(scope="module", params=SITES)
def filming(request, tmp_path_factory):
    """Someone with a phone, and the file that its camera plays each time that it is opened."""
    if not CHROMIUM:
        pytest.skip("the browser tests need chromium on the PATH (Debian: apt install chromium)")
    expect.set_options(timeout=PATIENCE_MS)
    video = tmp_path_factory.mktemp("camera") / "video.mjpeg"
    video.write_bytes(handheld.as_jpeg(np.zeros((*SIZE[::-1], 3), np.uint8)))
    with SITES[request.param]() as address, sync_playwright() as playwright:
        flags = handheld.chromium_flags(video)
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        user = User(browser, address, SCREENS["phone"])
        user.page.context.grant_permissions(["camera"])
        user.page.add_init_script(WATCH_CAMERAS)
        yield user, video
        browser.close()


def waits_for_the_back_end(user):
    """On a busy core, the app's Python would have to start up against the running tracker."""
    expect(user.page.locator("html")).not_to_have_attribute("data-engine", "starting")


@pytest.fixture
def user(filming):
    user, _ = filming
    user.arrives()
    waits_for_the_back_end(user)
    yield user
    user.page.evaluate("window.paper = null")
    assert user.faults == []


@pytest.fixture
def film(filming):
    """Puts a video of these pictures, one for each frame, in the camera. Returns their poses."""

    def record(pictures, sway=0.5):
        path = handheld.poses(np.random.default_rng(0), pictures[0], SIZE, len(pictures), sway)
        frames = (handheld.frame_of(each, path, at, SIZE) for at, each in enumerate(pictures))
        numbered = (handheld.numbered(frame, at) for at, frame in enumerate(frames))
        # The last test's camera may not have let go of the old file yet.
        new = filming[1].with_suffix(".new")
        new.write_bytes(b"".join(map(handheld.as_jpeg, numbered)))
        new.replace(filming[1])
        return path

    return record


def holds_up(user, puzzle, marks=None):
    """Put a picture of the puzzle in front of the camera, or with None a bare table."""
    pixels = framed(written_in(puzzle or SUDOKU, marks).image)
    path = handheld.poses(np.random.default_rng(0), pixels, SIZE, 30, sway=0)
    frame = handheld.frame_of(pixels if puzzle else np.full_like(pixels, 150), path, 0, SIZE)
    user.page.evaluate(SHOW_PAPER, base64.b64encode(handheld.as_jpeg(frame)).decode())


def cameras(user):
    return user.page.evaluate("tracks.map((track) => track.readyState)")


def test_the_answer_stays_on_the_moving_paper_once_it_is_asked_for(user, film):
    photo = load_picture(SAMPLES / "simulated-sudoku.jpg").pixels
    truth = only_result(photo)
    path, page = film([photo] * 90), user.page
    user.press("Live camera")
    user.sees(SOLVED)
    expect(page.locator("#finder-outline .frame")).to_be_visible()
    expect(page.locator("#finder-advice *")).to_have_count(0)

    user.press("Hint")
    user.sees("Hint 1 of 3: where")
    expect(page.locator("#finder-advice .focus").first).to_be_visible()
    expect(page.locator("#finder-advice text")).to_have_count(0)

    user.press("Reveal")
    user.sees("The answer")
    blanks = np.argwhere(np.array(truth.puzzle.grid) == 0)
    mesh = Mesh(truth.placement.nodes)
    frames = [frame for frame in page.evaluate(WATCH_FRAMES, 20) if frame[1]]
    assert len(frames) >= 15
    for number, digits in frames:
        centres = moved(mesh.points(*(blanks.T + 0.5)), path[number])
        assert len(digits) == len(blanks)
        for digit, place in digits:
            misses = np.hypot(*(centres - place).T)
            row, column = blanks[misses.argmin()]
            assert digit == truth.solution[row][column]
            assert misses.min() < 0.2 * min(Mesh(moved(mesh.nodes, path[number])).cell_size())
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert user.serious_faults() == []

    user.press("Use this picture")
    user.waits()
    assert cameras(user) == ["ended"]
    expect(page.locator("#advice")).to_be_hidden()
    user.press("Hint", "Tell me more", "Tell me more", "Apply this hint")
    user.reloads()
    user.sees(SOLVED)
    user.press("Undo")
    expect(user.button("Redo")).to_be_enabled()


def test_glare_is_named_and_what_it_hides_is_read_from_another_frame(user, film):
    pixels, placement = print_puzzle(SUDOKU)
    paper, mesh = (pixels * 0.8).astype(np.uint8), Mesh(placement.nodes)
    glaring = [
        handheld.with_glare(paper, mesh.points(*middle), 1.5 * mesh.cell_size()[0])
        for middle in ((1.5, 1.5), (7.5, 1.5))
    ]
    assert [only_result(picture).status for picture in glaring] == ["unsure"] * 2
    film([picture for picture in glaring for _ in range(35)], sway=0.2)
    user.press("Live camera")
    expect(user.page.locator("#finder-tip")).to_have_text(re.compile(r"Glare on row [123789]\."))
    said = re.compile(rf"{SOLVED}.* from \d frames")
    expect(user.page.locator("#camera-text")).to_contain_text(said)
    user.page.go_back()
    expect(user.page.locator("#start")).to_be_visible()
    assert set(cameras(user)) == {"ended"}


def test_the_answer_to_one_puzzle_is_neither_drawn_on_the_next_nor_asked_for_it(user):
    holds_up(user, SUDOKU)
    user.press("Live camera")
    user.sees(SOLVED)
    user.press("Reveal")
    expect(user.page.locator("#finder-advice text").first).to_be_visible()
    holds_up(user, NEXT)
    user.sees(SOLVED)
    expect(user.page.locator("#finder-advice *")).to_have_count(0)


def test_a_check_goes_when_the_paper_changes_and_is_made_again(user):
    with user.watching_requests():
        user.page.reload()
        waits_for_the_back_end(user)
        holds_up(user, SUDOKU, ONE_RIGHT)
        user.press("Live camera")
    user.sees(SOLVED)
    user.press("Check")
    user.sees("No mistakes so far")
    # With no reply from the back end, only the tracker can notice the new digit.
    user.page.evaluate("void (gate = new Promise((open) => (window.reopen = open)))")
    holds_up(user, SUDOKU, ONE_WRONG)
    user.sees("One moment…")
    user.page.evaluate("reopen()")
    user.sees("Row 9, column 1 reads as 1.")

    user.press("Use this picture")
    user.waits()
    assert read_puzzles(user.downloads("Puzzle file as .json")[1]) == [(SUDOKU, tuple(ONE_WRONG))]


def test_a_check_says_that_another_grid_in_the_frame_was_not_read(user):
    page = page_of(
        [written_in(SUDOKU, ONE_RIGHT), blurred(plain_scene(sample_puzzle("simulated-sudoku")))], 2
    ).image
    aimed = np.pad(page, ((0, 0), (page.shape[1] // 4, 0), (0, 0)), mode="edge")
    user.page.evaluate(SHOW_PAPER, base64.b64encode(png(aimed)).decode())
    user.press("Live camera")
    user.sees(SOLVED)
    user.press("Check")
    user.sees(NOT_ALL_CHECKED)


def test_nothing_acts_on_a_puzzle_that_has_gone_out_of_sight(user):
    holds_up(user, SUDOKU, ONE_RIGHT)
    user.press("Live camera")
    user.sees(SOLVED)
    user.press("Check")
    user.sees("No mistakes so far")
    holds_up(user, None)
    expect(user.button("Check")).to_be_disabled()
    expect(user.text("No mistakes so far")).to_have_count(0)
    user.press("Use this picture")
    user.sees("No puzzle found")


@pytest.mark.parametrize("filming", ["server"], indirect=True, scope="module")
def test_a_camera_that_is_interrupted_says_so_and_goes_on(user):
    def befalls(event):
        user.page.evaluate(BEFALL, event)

    holds_up(user, SUDOKU)
    user.press("Live camera")
    user.sees(SOLVED)
    befalls("mute")
    expect(user.page.locator("#finder-tip")).to_contain_text("Something else is using the camera")
    expect(user.button("Reveal")).to_be_disabled()
    befalls("unmute")
    user.sees(SOLVED)

    for is_hidden, state in ((True, "ended"), (False, "live")):
        user.page.evaluate(HIDE_PAGE, is_hidden)
        user.page.wait_for_function("(state) => tracks.at(-1).readyState === state", arg=state)
    user.sees(SOLVED)

    befalls("ended")
    user.sees("The camera has stopped.")
    user.press("Try the camera again")
    user.sees(SOLVED)
    assert cameras(user).count("live") == 1


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("window.refusal = 'NotAllowedError'", "may not use the camera"),
        ("window.refusal = 'NotFoundError'", "No camera was found"),
        (
            """Object.defineProperty(navigator, 'mediaDevices', {});
               Object.defineProperty(window, 'isSecureContext', { value: false }); 0""",
            "does not begin with https",
        ),
    ],
    ids=["refused", "missing", "plain-http"],
)
def test_without_a_camera_a_photo_can_be_chosen(user, trouble, words):
    user.page.evaluate(trouble)
    user.press("Live camera")
    expect(user.page.locator("#camera-text")).to_contain_text(words)
    assert user.serious_faults() == []
    with user.page.expect_file_chooser() as chooser:
        user.press("Choose a photo")
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": printed(SUDOKU)})
    user.sees(SOLVED)
