import itertools
import shutil
from html.parser import HTMLParser

import pytest
from support import REPOSITORY, build, check, page_texts, write


class Web(HTMLParser):
    """A web page's elements, and the words of its body."""

    def __init__(self, source):
        super().__init__()
        self.source, self.elements, self._words = source, [], []
        self.feed(source)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self._words = [] if tag == "body" else self._words + [" "] * (tag in ("td", "th", "div", "p"))

    def handle_data(self, data):
        self._words.append(data)

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.elements if attribute in attributes]


class Market:
    """The example game, with a manual of a test's own."""

    def __init__(self, root):
        self.root = root

    def check(self):
        return check(self.root)["findings"]

    def build(self, *arguments):
        build(self.root, *(arguments or ("-t", "manual", "--paper", "a4")))
        return self

    def file(self, name="manual-a4.pdf"):
        return next(self.root.glob(f"build/market/*/market-{name}"))

    def pages(self, name="manual-a4.pdf"):
        """Each page's words, with single spaces between them."""
        return [" ".join(text.split()) for text in page_texts(self.file(name))]

    @property
    def text(self):
        return " ".join(self.pages())

    @property
    def web(self):
        return Web(self.file("manual.html").read_text("utf-8"))


@pytest.fixture(scope="session")
def market(tmp_path_factory):
    """`more` is added to the game file, and `swap` replaces parts of it."""
    folder, numbers = tmp_path_factory.mktemp("markets"), itertools.count()

    def make(manual, more="", files=None, swap=None):
        root = shutil.copytree(REPOSITORY / "tests/example", folder / str(next(numbers)))
        game = (root / "cards/market.yaml").read_text("utf-8")
        for old, new in (swap or {}).items():
            assert old in game
            game = game.replace(old, new)
        write(root, {"cards/market.yaml": game + more, "manual/market.md": manual, **(files or {})})
        return Market(root)

    return make
