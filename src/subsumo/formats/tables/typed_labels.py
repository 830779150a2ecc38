"""Labels that a person typed into one cell.

Unlike the finders of citations in prose, this accounts for every character, so that no label is lost.
"""

import re
from dataclasses import dataclass

import subsumo.formats.tables.label_syntax as syntax
from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.text.law_names import CRIMINAL_LAW, law_name, protocol_number
from subsumo.text.normalisation import normalised
from subsumo.text.numerals import number

_IN_CHINESE = str.maketrans("123456789", "一二三四五六七八九")
_LONGEST_RANGE = 50
_LAST_CONVENTION_ARTICLE = 59


@dataclass
class _Label:
    """`prefix` is such as "民法典:" or "P1-". A law that is named after a list is that of all its open labels."""

    prefix: str
    number: str
    opens_list: bool = True
    is_closed: bool = False


def typed_ids(written: str) -> list[str]:
    """The ids in a string that has single spaces. What looks like a citation and cannot be read is an error."""
    cell = _Cell(written)
    position = _skipped(syntax.SEPARATORS, written, 0)
    is_range = False
    while position < len(written):
        if end := cell.read_prc(position) or cell.read_protocol_id(position) or cell.read_english(position):
            if is_range:
                cell.fill_range()
            position = _skipped(syntax.LINKS, cell.text, end)
            cell.labels[-1].is_closed |= not {";", "|", "\n"}.isdisjoint(cell.text[end:position])
            is_range = bool(syntax.RANGE_LINK.search(cell.text, end, position))
        else:
            position, is_range = _skipped(syntax.SEPARATORS, written, cell.read_other(position)), False
    return [label.prefix + label.number for label in cell.labels]


def _skipped(pattern: re.Pattern[str], text: str, position: int) -> int:
    return found.end() if (found := pattern.match(text, position)) else position


class _Cell:
    """Each `read_` method adds the label at a position and returns its end, or 0 if it is not of that kind."""

    def __init__(self, written: str) -> None:
        self.written, self.text = written, normalised(written)
        self.labels: list[_Label] = []
        # The PRC law named last. A bare number is of it too, except after an id: "民法典:675; 67" are two ids.
        self._law, self._is_cited = "", False
        self._is_english = False

    def read_prc(self, position: int) -> int:
        found = syntax.PRC.match(self.text, position)
        if not found or syntax.OF_PROTOCOL.match(self.text, found.end()):
            return 0
        is_cited = bool(found["ordinal"] or found["word"])
        is_digits = found["numeral"].isdigit()
        value = found["numeral"] if is_digits else number(found["numeral"])
        if not value or not (is_digits or is_cited or found["law"] or len(found["numeral"]) > 2 or self._is_cited):
            return 0
        if found["law"]:
            # An id may tell editions apart, as 刑法(1979):134 must.
            is_edition = found["law"].endswith("(1979)") or (found["colon"] and found["law"].endswith(")"))
            name = found["law"].replace("《", "").replace("》", "") if is_edition else law_name(found["law"])
            self._law, self._is_cited = "" if name == CRIMINAL_LAW else f"{name}:", is_cited or not found["colon"]
        inserted = f"之{found['inserted'].translate(_IN_CHINESE)}" if found["inserted"] else ""
        prefix = self._law if found["law"] or is_cited or self._is_cited else ""
        self.labels.append(_Label(prefix, f"{value}{inserted}", found["numeral"] != found[0]))
        return found.end()

    def read_protocol_id(self, position: int) -> int:
        if not (found := syntax.PROTOCOL_ID.match(self.text, position)):
            return 0
        self.labels.append(_Label(f"P{found['p'] or found['p2']}-", found["a"] or found["a2"]))
        return found.end()

    def read_english(self, position: int) -> int:
        if not (found := syntax.ENGLISH.match(self.text, position)):
            return 0
        protocol, law = syntax.OF_PROTOCOL.match(self.text, found.end()), syntax.OF_LAW.match(self.text, found.end())
        named = protocol or law
        end = (named or found).end()
        is_cited = found["word"] or found["before"] or named or found["note"] or re.search("§|para", found["parts"])
        if not syntax.ENDS.match(self.text, end):
            return 0
        if not (is_cited or self._is_english):  # Such as 222-13 or 10(b), which may be an id as it stands.
            self.labels.append(_Label("", found[0], opens_list=False))
            return end
        self._is_english = True
        numeral, dashed = found["numeral"].replace(" ", ""), found["dashed"]
        is_strasbourg = not (law and law["name"]) and numeral.isdigit() and int(numeral) <= _LAST_CONVENTION_ARTICLE
        if dashed and is_strasbourg and (len(dashed) > 2 or (found["word"] or "").rstrip(". ")[-1:] in ("s", "S")):
            raise InputError(Message("label_ambiguous", value=numeral + dashed))
        prefix = f"P{protocol_number(found)}-" if found["before"] else ""
        self.labels.append(_Label(prefix, numeral if is_strasbourg else numeral + dashed, bool(found["word"])))
        if protocol:
            self._name_the_list(f"P{protocol['short'] or protocol_number(protocol)}-", while_rising=True)
        elif law and law["name"]:
            self._name_the_list(f"{law['name']}:", while_rising=False)
        self.labels[-1].is_closed = bool(named)
        return end

    def read_other(self, position: int) -> int:
        found = syntax.OTHER.match(self.written, position)
        id_ = found[0].strip() if found else self.written[position]
        if syntax.UNREAD_CITATION.search(normalised(id_)) and not re.search(r"\D:\d[-.\w]*\Z", id_):
            raise InputError(Message("label_not_read", value=id_[:60]))
        self.labels.append(_Label("", id_, is_closed=True))
        return found.end() if found else position + 1

    def fill_range(self) -> None:
        """Put the articles between the last two, which were written as a range."""
        first, last = self.labels[-2:]
        numbers = range(int(first.number), int(last.number)) if (first.number + last.number).isdecimal() else range(0)
        if not 0 < len(numbers) <= _LONGEST_RANGE:
            raise InputError(Message("label_not_read", value=self.written[:60]))
        first.prefix = first.prefix or last.prefix
        self.labels[-1:-1] = [_Label(last.prefix, str(n), opens_list=False) for n in numbers[1:]]

    def _name_the_list(self, prefix: str, *, while_rising: bool) -> None:
        """In "Articles 6, 13 and 1 of Protocol No. 1", the numbers start again where the protocol's begin."""
        later = None
        for label in reversed(self.labels):
            if later and (later.opens_list or label.prefix or label.is_closed):
                break
            if later and while_rising and (len(label.number), label.number) >= (len(later.number), later.number):
                break
            label.prefix, later = prefix, label
