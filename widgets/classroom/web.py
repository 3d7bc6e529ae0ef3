"""What the students' site and the presenter's have in common."""

from typing import Any

from markupsafe import Markup
from tornado.web import RequestHandler

from widgets.classroom.projector import STATIC
from widgets.markup import document, tag
from widgets.screens import assets

LOCAL_NAMES = ("127.0.0.1", "localhost")
# The pages run only our one script, and can load nothing from elsewhere, whatever a name holds.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws://127.0.0.1:* ws://localhost:*; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
Route = tuple[str, type[RequestHandler], dict[str, Any]]


class Guarded(RequestHandler):
    """Sets the headers that every answer has, and words its errors plainly."""

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def compute_etag(self) -> None:
        return None

    def prepare(self) -> None:
        # A web page elsewhere can reach us through its visitor, under its own name or ours.
        request, names = self.request, self.settings["names"]
        origin = request.headers.get("Origin")
        if names and request.host_name not in names:
            self.refuse(403, f"Open this page at {names[0]}, and not by another name.")
        elif origin not in (None, f"http://{request.host}", f"https://{request.host}"):
            self.refuse(403, "Requests from another site are refused.")

    def refuse(self, status: int, message: str, **more: str) -> None:
        self.set_status(status)
        self.finish({"error": message, **more})

    def write_error(self, status_code: int, **_: Any) -> None:
        ours = "Sorry, that went wrong on our side. Try again."
        theirs = "There is nothing like that here. Open the address on the big screen."
        self.finish({"error": ours if status_code >= 500 else theirs})


class Missing(Guarded):
    def prepare(self) -> None:
        self.send_error(404)


class Text(Guarded):
    """One text, read at start-up, so that no request ever names a file."""

    def initialize(self, kind: str, text: str) -> None:
        self.kind, self.text = kind, text

    def get(self) -> None:
        self.set_header("Content-Type", f"text/{self.kind}; charset=utf-8")
        self.write(self.text)


def site(name: str, title: str, content: Markup, *scripts: str) -> list[Route]:
    """The routes of a page that these scripts in `static/`, or else `<name>.js`, bring to life."""
    head = (
        tag("link", rel="stylesheet", href="/page.css"),
        tag("script", src="/page.js", defer=True),
    )
    main = tag("h1", "Kitchen Table"), tag("div", content, id="screen", cls="kt")
    style = assets.STYLE + assets.read_files(STATIC / "presenter.css", STATIC / "page.css")
    files = (STATIC / f"{script}.js" for script in ("page", *(scripts or [name])))
    code = assets.SCRIPT + assets.read_files(*files)
    return [
        ("/", Text, {"kind": "html", "text": document(title, head, main, f"kt-{name}-page")}),
        ("/page.css", Text, {"kind": "css", "text": style}),
        ("/page.js", Text, {"kind": "javascript", "text": code}),
    ]
