"""A screen as a still picture, for a notebook that is saved, exported or read on the web."""

from base64 import b64encode
from xml.etree import ElementTree

from markupsafe import Markup

from widgets.markup import prose, tag

HOW_TO_WAKE = "This is a saved picture. To bring it to life, choose Run ▸ Run All Cells."
WIDTH = "680"


def snapshot(label: str, svg: str, caption: str) -> Markup:
    # An <img> in HTML, since an exported SVG output can't be given alt text.
    said = tag("p", prose(caption)) if caption else None
    words = tag("figcaption", said, tag("p", tag("small", HOW_TO_WAKE)))
    return tag("figure", _image(label, svg) if svg else None, words, style="margin:0")


def _image(label: str, svg: str) -> Markup:
    drawing = ElementTree.fromstring(svg)
    description = drawing.findtext("{*}desc") or drawing.get("aria-label", "")
    return tag(
        "img",
        alt=f"{label}. {description}",
        width=drawing.get("width", WIDTH),  # or it would fill the notebook's whole width
        style="max-width:100%;background:#fff",  # a chart's ink is dark
        src=f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}",
    )
