"""The courts of the People's Republic of China."""

from subsumo.courts.jurisdiction import Jurisdiction
from subsumo.courts.prc.boilerplate import is_boilerplate
from subsumo.courts.prc.citations import find_citations
from subsumo.courts.prc.judgments import read_judgment
from subsumo.courts.prc.laws import CRIMINAL_LAW, belongs
from subsumo.courts.prc.lists.case_types import case_type_of
from subsumo.courts.prc.statutes import read_statute

JURISDICTION = Jurisdiction(
    name="prc",
    language="zh",
    main_law=CRIMINAL_LAW,
    main_case_type="criminal",
    tagger="legal-zh",
    citations=find_citations,
    judgment=read_judgment,
    statute=read_statute,
    belongs=belongs,
    is_boilerplate=is_boilerplate,
    case_type_of=case_type_of,
)
