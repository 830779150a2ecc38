"""The European Court of Human Rights, in English."""

from subsumo.courts.echr.boilerplate import is_boilerplate
from subsumo.courts.echr.citations import find_citations
from subsumo.courts.echr.judgments import read_judgment
from subsumo.courts.echr.laws import CASE_TYPE, CONVENTION, belongs, case_type_of
from subsumo.courts.echr.statutes import read_statute
from subsumo.courts.jurisdiction import Jurisdiction

JURISDICTION = Jurisdiction(
    name="echr",
    language="en",
    main_law=CONVENTION,
    main_case_type=CASE_TYPE,
    tagger="legal-en",
    citations=find_citations,
    judgment=read_judgment,
    statute=read_statute,
    belongs=belongs,
    is_boilerplate=is_boilerplate,
    case_type_of=case_type_of,
)
