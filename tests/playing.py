"""Ways to press a game's buttons."""

from playwright.sync_api import expect


def press(game, name):
    """Press by script, which may be as quick as it likes and is never a double tap."""
    game.get_by_role("button", name=name).dispatch_event("click")


def pause(game):
    """Wait until the next press can't be taken for the end of a double one."""
    game.page.wait_for_timeout(550)


def double_tap(game, name, by="mouse"):
    """Two real presses, stamped 150 ms apart however busy the machine is."""
    button = game.get_by_role("button", name=name, exact=True)
    button.evaluate("b => { b.scrollIntoView({ behavior: 'instant' }); b.focus(); }")
    game.page.evaluate("scrollBy({ top: -200, behavior: 'instant' })")
    box = button.bounding_box()
    at = {"x": box["x"] + 0.7 * box["width"], "y": box["y"] + box["height"] / 2}
    click = {**at, "button": "left", "clickCount": 1}
    enter = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
    kind, *events = {
        "mouse": ("Mouse", ("mousePressed", click), ("mouseReleased", click)),
        "key": ("Key", ("keyDown", enter), ("keyUp", enter)),
        "touch": (
            "Touch",
            ("touchStart", {"touchPoints": [at]}),
            ("touchEnd", {"touchPoints": []}),
        ),
    }[by]
    devtools = game.page.context.new_cdp_session(game.page)
    game.page.keyboard.press("Shift")  # so that the game forgets any earlier press
    now = game.page.evaluate("(window.hurried = true, Date.now() / 1000)")
    for when in (now, now + 0.15):
        for event, details in events:
            details = {"type": event, "timestamp": when, **details}
            devtools.send(f"Input.dispatch{kind}Event", details)
    if by == "touch":
        pause(game)  # a tap becomes a click a moment later
    game.page.keyboard.press("Shift")
    game.page.evaluate("window.hurried = false")


def reload(game):
    """Reload the page, and return the game's markup."""
    game.page.reload()
    expect(game.locator(".stage")).to_be_visible()
    return game.locator(".stage").inner_html()
