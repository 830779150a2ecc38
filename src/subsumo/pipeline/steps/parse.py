"""Find the facts: of a whole judgment its narrative, and of any other text all of it."""

from subsumo import courts
from subsumo.courts.facts import Facts
from subsumo.errors import NoTextError
from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.text.tokenizer import Tokenised


def parse(draft: Draft, resources: Resources) -> None:
    if not draft.text.strip():
        raise NoTextError(Message("no_text"))
    judgment = courts.read_judgment(draft.text)
    if judgment and not judgment.facts:
        raise NoTextError(Message("no_facts"))
    facts = Facts(draft.text, judgment.facts, judgment.fact_spans) if judgment else Facts.whole(draft.text)
    draft.facts = facts._replace(text=Tokenised(facts.text))
    draft.update(judgment=judgment)
