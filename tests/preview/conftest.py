import contextlib
import http.client
import io
import json
import shutil
import time
from urllib.parse import urlencode, urlsplit

import pytest
from PIL import Image
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait
from support import REPOSITORY, write

from deckwright.preview import serve


class Site:
    """A running preview, as its page talks to it."""

    def __init__(self, address):
        self.address, self.port = address, urlsplit(address).port

    def get(self, path, **headers):
        status, _, body = self.ask("GET", path, None, headers)
        return status, body

    def ask(self, method, path, body, headers):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    def view(self, wanted=lambda view: True, **query):
        """The first fully checked view that is as wanted."""
        after, deadline = "", time.monotonic() + 90
        while time.monotonic() < deadline:
            if view := json.loads(self.get("/view?" + urlencode({"after": after, **query}))[1]):
                if not view["busy"] and wanted(view):
                    return view
                after = view["revision"]
        raise AssertionError("the preview never showed it")


def save_whole(root, name, text):
    """Write a file in one step, so that a preview on a slow machine never reads half of it."""
    draft = write(root, {".draft": text}) / ".draft"
    draft.replace(root / name)


class Page:
    """A browser with a project's preview open."""

    def __init__(self, browser, root, site):
        self.browser, self.root, self.site, self.run = browser, root, site, browser.execute_script

    def resize(self, width, height=800):
        if self.browser.name == "firefox":
            window = self.browser.current_window_handle
            self.browser.browsing_context.set_viewport(
                context=window, viewport={"width": width, "height": height}
            )
        else:
            screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def until(self, holds):
        passing = [StaleElementReferenceException, NoSuchElementException]
        return WebDriverWait(self.browser, 90, 0.1, passing).until(lambda _: holds())

    def until_status(self, words="Up to date"):
        self.until(lambda: self.texts("body[aria-busy=false] #status") == [words])

    def find(self, selector):
        """The first that can be seen, or else the first."""
        found = self.browser.find_elements("css selector", selector)
        shown = (it for it in found if it.size["width"])
        return next(shown, None) or self.browser.find_element("css selector", selector)

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True)

    def press(self, key):
        ActionChains(self.browser).send_keys(key).perform()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
        return self.run(script, selector)

    def box(self, selector):
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def is_on_top(self, selector):
        """Whether nothing covers the middle of it."""
        script = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
            return width > 0 && arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2))"""
        return self.run(script, self.find(selector))

    def settle(self):
        """Let the page hear of a scroll."""
        self.run("return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def in_frame(self, script, *arguments):
        """`page` is the manual or the balance report, once one is shown."""
        shown = "document.querySelector('section:not([hidden]) iframe:not(.loading)')"
        return self.run(
            f"const page = {shown}?.contentDocument; if (!page) return null; {script}", *arguments
        )

    def framed_text(self):
        return self.in_frame("return page.body.innerText") or ""

    def picture(self, frame="#cards .frame"):
        self.until(lambda: self.find(f"{frame} img").get_property("complete"))
        return Image.open(io.BytesIO(self.find(frame).screenshot_as_png)).convert("RGB")

    def pixel(self, across, down, frame="#cards .frame"):
        """What is on the screen at that share of the frame."""
        image = self.picture(frame)
        return image.getpixel((int(across * image.width), int(down * image.height)))

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        save_whole(self.root, name, text.replace(old, new))


@pytest.fixture
def save():
    return save_whole


@pytest.fixture
def preview():
    with contextlib.ExitStack() as stack:
        yield lambda root, game=None: Site(stack.enter_context(serve(game, root=root)))


@pytest.fixture(scope="module", params=["browser", "firefox"], ids=["chromium", "firefox"])
def each_browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def market(tmp_path):
    return shutil.copytree(REPOSITORY / "tests/example", tmp_path / "market")


@pytest.fixture
def visit(each_browser, preview):
    """Open a project's preview, or that which is running at `address`."""

    def visit(root, address=None, status="Up to date"):
        page = Page(each_browser, root, Site(address) if address else preview(root))
        page.resize(1280)
        each_browser.get(page.site.address)
        page.run("sessionStorage.clear()")
        if status:
            page.until_status(status)
        return page

    yield visit
    each_browser.get("about:blank")


@pytest.fixture
def page(visit, market):
    return visit(market)


@pytest.fixture
def site_at():
    return Site
