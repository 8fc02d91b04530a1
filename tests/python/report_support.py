"""A report's text, read back by Python's own HTML parser, and events with hostile names."""

from html.parser import HTMLParser

from support import event

HOSTILE = [
    "<script>document.title='owned'</script>",
    '"><img src="http://localhost:9/x" onerror="document.title=\'owned\'">',
    "</style>{{ 7 * 7 }} $\\frac{$ '; DROP TABLE traffic; --",
    "x" * 5000,
]


def hostile_events():
    for number, text in enumerate(HOSTILE):
        page = {"page_location": f"https://shop.example/{text}", "source": text, "medium": text, "campaign": text}
        item = {"item_id": text, "item_name": text, "item_list_name": text, "promotion_name": text, "item_revenue": 1.0}
        for second, name in enumerate(("page_view", "select_item", "purchase")):
            row = event(name, f"u{number}", second, [item], transaction_id=text, value=1.0, currency=text, **page)
            yield row | {"geo": {"country": text}, "device": {"category": text}}


class Page(HTMLParser):
    """`grids[section][first heading][row's label][heading]` and `tiles[title]` are text, a cell's lines joined by |."""

    def __init__(self, path):
        super().__init__()
        self.grids, self.tiles, self.tags, self.addresses = {}, {}, set(), []
        self._section, self._texts, self._cells, self._headings = None, [], [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.addresses += [attributes[name] for name in ("src", "href") if name in attributes]
        if tag == "section":
            self._section = self.grids[attributes["id"]] = {}
        if tag in ("th", "td", "dt", "dd"):
            self._texts = []
        if tag in ("tr", "dl"):
            self._cells = []
        if tag == "thead":
            self._headings = None

    def handle_data(self, data):
        if data.strip():
            self._texts.append(data.strip())

    def handle_endtag(self, tag):
        if tag in ("th", "td", "dt", "dd"):
            self._cells.append("|".join(self._texts))
        elif tag == "dl":
            self.tiles[self._cells[0]] = self._cells[1:]
        elif tag == "tr" and self._headings is None:
            self._headings = self._cells
            self._section[self._headings[0]] = {}
        elif tag == "tr":
            label = self._cells[0].split("|")[0]
            self._section[self._headings[0]][label] = dict(zip(self._headings[1:], self._cells[1:], strict=True))
