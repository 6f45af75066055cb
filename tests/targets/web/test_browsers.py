"""The page in each of the three engines."""

from targets.web import browsers, page
from targets.web.chromium_only import ChromiumOnly
from targets.web.clocks import Clocks
from targets.web.files import Files
from targets.web.hosting import Hosting
from targets.web.playing import Playing
from targets.web.saving import Saving


class Chromium(Playing, Hosting, Saving, Files, Clocks, ChromiumOnly, page.PageTest):
    start_browser = staticmethod(browsers.chromium)


class Firefox(Playing, Hosting, Saving, Files, page.PageTest):
    start_browser = staticmethod(browsers.firefox)


class WebKit(Playing, Hosting, Saving, Files, page.PageTest):
    start_browser = staticmethod(browsers.webkit)
