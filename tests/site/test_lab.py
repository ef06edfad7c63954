"""A chapter in a real JupyterLab: read it as stored, rerun it, and play."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

CHAPTER = Path(__file__).parents[2] / "chapters" / "coinball.ipynb"
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw every cell
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@pytest.fixture
def lab_url(browser, tmp_path):
    """A server of our own, which leaves the user's settings and files alone."""
    shutil.copy(CHAPTER, tmp_path)
    for name, values in SETTINGS.items():
        path = tmp_path / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(tmp_path / "settings"),
    }
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"),
    ]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            # The server writes this page once it knows its address.
            while not list(tmp_path.glob("runtime/jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            (facts,) = tmp_path.glob("runtime/jpserver-*.json")
            address = json.loads(facts.read_text())["url"]
            yield f"{address}lab/tree/{CHAPTER.name}?token={token}"
        finally:
            server.terminate()


def test_rerun_a_chapter_and_play(lab_url, open_page):
    page = open_page(lab_url)
    page.set_default_timeout(120_000)
    notebook = page.locator(".jp-Notebook")
    expect(notebook.get_by_text("rerun the notebook.")).to_be_visible(timeout=120_000)
    expect(notebook.locator("mjx-container").first).to_be_attached()
    picture = notebook.locator("figure", has_text="The chance of each result").first
    expect(picture).to_contain_text("Mean", use_inner_text=True)
    expect(picture).not_to_contain_text("0%", use_inner_text=True)  # loose tick labels
    idle = page.locator(".jp-Notebook-ExecutionIndicator[data-status='idle']")
    idle.wait_for()

    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    game = notebook.locator("riddler-coinball")
    game.locator(".stage").wait_for()
    expect(notebook.get_by_text("[*]:")).to_have_count(0, timeout=120_000)
    idle.wait_for()
    assert notebook.locator("[data-mime-type*='stderr'], mjx-merror").count() == 0
    expect(picture.get_by_role("img").first).to_be_visible()
    assert notebook.locator("details", has_text="Solution").count() > 0
    assert notebook.locator("details[open]").count() == 0

    cells = notebook.locator(".jp-Cell").count()
    game.get_by_role("button", name="Rush for 1").click()
    page.keyboard.press("b")  # outside a game, this adds a cell
    game.get_by_role("button", name="Pass for 2").press("Enter")
    game.get_by_role("button", name="Finish with best play").click()
    expect(game.get_by_role("status")).to_contain_text(re.compile("win|lose|draw"))
    expect(game.get_by_role("button", name="Finish with best play")).to_be_disabled()
    assert notebook.locator(".jp-Cell").count() == cells
