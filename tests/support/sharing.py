"""The link that a panel shows."""

import re
from html import unescape

PAGE = "https://example.org/book/play.html"


def shown_link(html):
    found = re.search(r'value="([^"]*)" readonly aria-label="The link"', html)
    return found and unescape(found[1])


def shared(panel, address=PAGE):
    """Tap the panel's Share button, as on the site at this address."""
    panel.address = address
    panel.act("share")
    return shown_link(panel.html)
