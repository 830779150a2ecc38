"""Write a workspace of invented cases when its format gains a version. Never rewrite an older one.

PYTHONPATH=tests python tests/stored/write_workspace.py tests/stored/workspace-N
"""

import sys
from dataclasses import replace

from support import invented
from support.invented_judgments import EVENTS, STORY, criminal
from support.kept import keep, review

from subsumo.records import DecidedCase
from subsumo.workspace.folder import Workspace
from subsumo.workspace.precedents import prepared
from subsumo.workspace.work import Heading

if __name__ == "__main__":
    workspace = Workspace(sys.argv[1])
    work = replace(review(["264"], ["67"], ["264", "67", "25"]), level="strict", hide=("门锁",))
    keep(workspace, STORY, work, name="theft", suggested=[Heading("264", "盗窃罪", "盗窃罪")])
    keep(workspace, EVENTS, name="beating", suggested=[Heading("3", "Prohibition of torture", "禁止酷刑")])
    workspace.statutes.add("toy statute", invented.catalogue())
    workspace.precedents.add([prepared(DecidedCase(id="decided", text=criminal(), articles=()))])
