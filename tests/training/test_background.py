import threading

import pytest

from subsumo import progress
from subsumo.training.background import in_background


def test_a_stage_reports_its_progress_and_gives_its_result():
    heard = []
    listening = progress.reported_to(lambda name, _: lambda: heard.append(name))
    with listening, in_background(lambda: sum(progress.tracked("Adding", [1, 2]))) as result:
        assert result() == 3
    assert heard == ["Adding", "Adding"]


def test_an_interruption_stops_an_endless_stage():
    threads = threading.active_count()

    def endless():
        advance = progress.task("Waiting")
        while True:
            advance()

    with pytest.raises(KeyboardInterrupt), in_background(endless):
        raise KeyboardInterrupt
    assert threading.active_count() == threads
