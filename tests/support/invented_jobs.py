"""Jobs that misbehave, in a module that the workers can import."""

import os

from subsumo.batch import Ingest


class Poisoned(Ingest):
    """The row "deadly" kills its worker, and the row "buggy" meets a fault in the program."""

    def start(self):
        work = super().start()

        def poisoned(item):
            if item.content.values["id"] == "deadly":
                os._exit(1)
            if item.content.values["id"] == "buggy":
                raise ZeroDivisionError
            return work(item)

        return poisoned


class CountingLoads(Ingest):
    def start(self):
        with open(self.log, "a") as log:  # noqa: PTH123
            print(os.getpid(), file=log)
        return super().start()
