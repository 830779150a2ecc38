"""A job that hangs, in a module that the workers can import."""

import re

from subsumo.batch import Ingest


class Hanging(Ingest):
    """The row "endless" hangs in C, holding the GIL, unless the file `until` exists."""

    def start(self):
        work = super().start()

        def hanging(item):
            if item.content.values["id"] == "endless" and not self.until.exists():
                re.fullmatch("(a+)+b", "a" * 100)
            return work(item)

        return hanging
