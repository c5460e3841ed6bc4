"""Drives a real `nivaran up --demo` with the clients that users have. Run by scripts/acceptance."""

import contextlib
import os
import shutil
import subprocess

import pytest
from browsing import Browser
from installations import Demo, Separate
from playwright.sync_api import sync_playwright
from support import eventually, nivaran_up


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nivaran")
    with nivaran_up(folder, folder / "log", "--demo"):
        running = Demo(folder)
        eventually(lambda: running.api("health")["knowledge_base"]["documents"] == 4)
        yield running


@pytest.fixture
def spawn():
    """Starts processes that are killed when the test ends."""
    with contextlib.ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def separate(tmp_path):
    installation = Separate(tmp_path)
    yield installation
    installation.kill_all()


@pytest.fixture(scope="module")
def chromium():
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--disable-component-update"]
    program = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        # Chromium's sandbox cannot run as root.
        yield playwright.chromium.launch(executable_path=program, args=flags, chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def browser(chromium):
    browser = Browser(chromium)
    yield browser
    assert browser.close() == []
