"""A panel's links: showing one to another phone, and opening one from the address or a paste."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from sfbkit import links

from . import qr
from .markup import Html, tag
from .panel import Form, Panel
from .parts import button, note, row, stack

_LOOPBACK = re.compile(r"\w+://(([^/]+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])[:/]")
ONLY_HERE = (
    "This address works only on this device. "
    "For another phone, share from the published book, or send the file."
)
_CODE_TO_COME = tag("svg.sfb-qr", viewBox="0 0 1 1", aria_hidden=True, data_more="draw_code")
_pack = lru_cache(maxsize=4)(links.pack)  # a card is drawn at each tap


class Sharing:
    """A part of a panel. It gives the text in each link that is opened to `open_text`.

    The page hands a link to the first panel with its `link_topic`, or else to the first with any.
    """

    def __init__(self, panel: Panel, open_text: Callable[[str], None]) -> None:
        self._panel, self._open_text = panel, open_text
        self._files: dict[str, str] = {}
        self._codes: dict[str, Html] = {}  # by link
        self._link = ""  # the last one shown
        self._pasting = False

    def card(self, text: str, filename: str) -> Html:
        """A file's text as a link, with its QR code, Share and Copy; or else as the file."""
        self._files[filename] = text
        to_file = button("Download the file", "download_shared", filename)
        page = self._panel.address
        try:
            if page:
                self._link = _pack(text, page, str(self._panel.link_topic))
                return _card(self._link, self._code(), to_file)
            why = "A notebook has no address for a link to open."
        except links.TooLongError as error:
            why = str(error)
        return tag("div.sfb-share", note(f"{why} Send the file instead.", kind="info"), to_file)

    def paste_button(self) -> Html:
        """For where no link arrives by itself: a notebook, or an app on an iPhone's home screen."""
        return button("Paste a link", "ask_for_link", aria_expanded=self._pasting)

    def paste_form(self) -> Html | None:
        """What `paste_button` opens."""
        if not self._pasting:
            return None
        field = self._panel.field("pasted_link", "Link", keyboard="url", spellcheck="false")
        form = self._panel.form("paste_link", field, submit="Open the link")
        return tag("div", form, data_reveal="paste")

    def do_ask_for_link(self) -> None:
        self._pasting = not self._pasting
        self._panel.forget_typing("pasted_link")

    def do_paste_link(self, form: Form) -> None:
        self._open_text(links.unpack(form["pasted_link"]))
        self._pasting = False

    def do_open_link(self, link: str) -> None:
        self._open_text(links.unpack(link))
        self._panel.send({"linkOpened": link})

    def do_download_shared(self, filename: str) -> None:
        self._panel.download(filename, self._files[filename])

    def do_draw_code(self) -> None:
        self._codes = {self._link: note("For the QR code, go online and reload this page.")}
        with suppress(ImportError):
            self._codes[self._link] = qr.qr_code(self._link)

    def _code(self) -> Html:
        """A code takes several frames to make, so the page asks for it once the card shows."""
        if not qr.fits(self._link):
            return note("This link is too long for a QR code.")
        return self._codes.get(self._link) or _CODE_TO_COME


def _card(link: str, code: Html, to_file: Html) -> Html:
    # The page acts on these by itself, as a share sheet opens only during the tap.
    share = tag("button.sfb-button.sfb-primary", "Share…", type="button", data_link="share")
    copy = tag("button.sfb-button", "Copy link", type="button", data_link="copy")
    box = tag("input", type="text", value=link, readonly=True, aria_label="The link")
    warning = note(ONLY_HERE, kind="warning") if _LOOPBACK.match(link) else None
    ways = stack(row(share, copy), tag("div.sfb-field", box), to_file)
    return tag("div.sfb-share", warning, code, ways, data_reveal=link[-12:])
