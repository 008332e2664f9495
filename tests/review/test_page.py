"""The command's own server, on loopback, and its page in a real browser."""

import http.client
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pandas as pd
import pytest

JOB = ["books.csv", "--fields", "title,writer,year", "--id", "key", "--answers", "answers.csv"]
MARKUP = "<img src=x onerror=document.title=1>"


@pytest.fixture
def served(tmp_path, books):
    books[:60].assign(note=MARKUP).to_csv(tmp_path / "books.csv", index=False)
    command = [sys.executable, "-m", "stsframe", "review", *JOB, "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield SimpleNamespace(address=process.stdout.readline().strip(), process=process)
        finally:
            process.kill()


def test_only_the_printed_address_is_served(served, run):
    url = urlsplit(served.address)

    def status(path, host=url.netloc):
        connection = http.client.HTTPConnection(url.hostname, url.port)
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status

    assert url.hostname == "127.0.0.1" and status(url.path) == 200
    assert (
        status("/")
        == status("/guess/result.csv")
        == status(url.path, f"example.org:{url.port}")
        == 403
    )
    assert status(url.path + "answer") == status(url.path + "_save") == 404
    assert "another review" in run("review", *JOB, "--no-browser", code=2).err


def test_a_review_from_the_keyboard_survives_a_kill(served, browser, tmp_path, run):
    from playwright.sync_api import expect

    page, asked, faults = browser.new_page(), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", faults.append)
    page.goto(served.address)
    progress = page.locator("#progress")

    def press(key, shows):
        page.wait_for_selector("body:not([aria-busy]) #progress dd")
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.keyboard.press(key)
        expect(page.locator("main")).to_contain_text(shows)

    def saved():
        return pd.read_csv(tmp_path / "answers.csv", dtype=str, keep_default_na=False)

    expect(page.locator("#pair mark").first).to_be_visible()
    first = page.locator("#pair table").inner_text()
    assert MARKUP in first and page.title() == "Review"
    press("d", "1 answer: 0 same")
    assert saved().same.tolist() == ["no"]
    press("z", "0 answers")
    assert saved().empty and page.locator("#pair table").inner_text() == first
    press("s", "1 answer: 1 same")
    press("u", "1 answer")
    press("a", "These were joined")
    press("s", "from 1 audit answer")
    assert saved()[["same", "audit"]].values.tolist() == [
        ["yes", ""],
        ["unsure", ""],
        ["yes", "yes"],
    ]

    press("g", "Page 1 of")
    page.keyboard.press("/")
    page.keyboard.type("B31")
    expect(page.locator(".group")).to_have_count(1)
    page.get_by_role("button", name="Take out").first.press("Enter")
    expect(page.locator(".group h2")).to_have_text("1 row")
    page.get_by_role("button", name="Join with…").press("Enter")
    page.locator("#search").fill("B59")
    page.get_by_role("button", name="Join with this").press("Enter")
    expect(page.locator(".group")).to_contain_text("B31")
    expect(progress).to_contain_text("3 same")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    result = pd.read_csv(download.value.path(), dtype=str)

    served.process.kill()
    served.process.wait()
    assert [row["group"] for row in run("dedupe", *JOB).rows] == result.group.tolist()
    assert result.group[31] == result.group[59] != result.group[30]
    assert all(url.startswith(served.address) for url in asked) and not faults
