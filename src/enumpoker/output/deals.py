"""Streams a listing of deals as CSV or JSON Lines, a page at a time."""

import json
from collections.abc import Iterator
from itertools import chain

from enumpoker.engine.listing import Listing
from enumpoker.output.records import csv_lines


def deal_lines(listing: Listing, as_json: bool) -> Iterator[str]:
    """Only the names are the user's text; no cell needs quotes or escapes."""
    # Taking a page first lets an impossible question fail before any output.
    pages = chain([next(listing.pages)], listing.pages)
    if as_json:
        fields = (json.dumps(name).replace("%", "%%") + ': "%s"' for name in listing.names)
        write = ("{" + ", ".join(fields) + "}").__mod__
    else:
        write = ",".join
        yield csv_lines([listing.names])
    for page in pages:
        yield "\n".join(map(write, zip(*page, strict=True))) + "\n"
