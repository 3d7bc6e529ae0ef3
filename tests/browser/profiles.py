"""Browser profiles that tests take in turn, since their caches halve the time to load a lesson."""

from urllib.parse import urlsplit

from tests.browser.pages import LAPTOP, PATIENCE_MS, WatchedPages

# A profile's pages then share one process, which keeps the scripts that it has compiled.
ONE_PROCESS_EACH = "--renderer-process-limit=1", "--disable-site-isolation-trials"


class Profile:
    """One visitor's browser, whose caches outlast its pages."""

    def __init__(self, browser, **options):
        self.context, self.origins = browser.new_context(**options), set()
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("page", lambda page: page.on("framenavigated", self._note_origin))
        self.blank = self.context.new_page()  # or the process would end with a test's last page
        self.tools = self.context.new_cdp_session(self.blank)

    def _note_origin(self, frame):
        if frame.url.startswith("http"):
            self.origins.add(f"http://{urlsplit(frame.url).netloc}")

    def forget(self):
        """Close the pages, and drop whatever they stored."""
        for page in self.context.pages:
            if page != self.blank:
                page.close()
        self.context.set_offline(False)
        self.context.clear_cookies()
        while self.origins:
            stored = {"origin": self.origins.pop(), "storageTypes": "local_storage,indexeddb"}
            self.tools.send("Storage.clearDataForOrigin", stored)


class LentPages(WatchedPages):
    """Each page has the next of these profiles. More are made as they are needed."""

    def __init__(self, browser, profiles):
        super().__init__(browser)
        self.profiles = profiles

    def open(self, viewport=LAPTOP, color_scheme="light", reduced_motion="reduce"):
        if len(self.profiles) == len(self.pages):
            usual = {"viewport": LAPTOP, "reduced_motion": "reduce", "service_workers": "block"}
            self.profiles.append(Profile(self.browser, **usual))
        page = self.watch(self.profiles[len(self.pages)].context.new_page())
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        return page

    def close(self, page):
        page.context.remove_listener("requestfailed", self._note_request)
        self.profiles[self.pages.index(page)].forget()
