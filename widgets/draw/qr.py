"""A link as a QR code. The static site has no segno, and draws its own in `share.js`."""

from functools import lru_cache

import segno
from markupsafe import Markup

from widgets.markup import tag


@lru_cache(maxsize=4)
def qr_code(url: str, alt: str = "") -> Markup:
    picture = segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return tag("img", src=picture, alt=alt or f"QR code for {url}")
