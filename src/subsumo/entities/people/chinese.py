"""The people of a Chinese text. A tagger proposes names, and the document as a whole decides them and their roles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from subsumo.entities.people import chinese_names as names
from subsumo.entities.people.chinese_roles import give_roles, listed_parties, signatures
from subsumo.entities.people.person import NameSearch, Person, Role, give_role, spelling, without_overlaps
from subsumo.records import Mention
from subsumo.text.normalisation import normalised
from subsumo.text.surnames import PLAIN_SURNAMES

# A proposed name is dropped if the tagger marks it at less than this share of the places where its characters stand.
# An everyday word, such as 高兴, needs the larger share. Both were chosen on development judgments.
_LEAST_SHARE, _LEAST_SHARE_OF_A_WORD = 0.15, 0.5
# A proposed name needs this score somewhere, and the higher one if it could be words. Chosen in the same way.
_LEAST_SCORE, _LEAST_DOUBTFUL_SCORE = 0.3, 0.9
_EVEN = 0.5  # This suffices for a word that starts with a surname and recurs, as a name would.
_ALIAS_REACH = 30  # How many characters may lie between a name and the word that gives its alias. Not tuned.
_A_NAME = re.compile(rf"(?:{names.CHARACTER}|[{names.MASK}])[^，。；：、“”（）《》]{{1,15}}")
_FAMILIAR = re.compile(rf"[小老阿]({names.SURNAME})")
_BETWEEN_NAME_AND_ALIAS = re.compile(r"[”\"]?[（(，,]?(?:[^。；;（(]{0,24}[，,、；])?(?:其|又|系|即|曾)?")
_COMMON = PLAIN_SURNAMES[:100]
_NO_PART_OF_A_NAME = "的在与和及等系于向对将被把已从到为因以是称犯之所处家给"


def with_roles(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions, with each person marked wherever one of their names stands, in the role that the text gives."""
    plain = normalised(text)
    tagged = [mention for mention in mentions if mention.labels["nerc"] == "Person"]
    scores = {_trimmed(plain, mention): mention.score for mention in tagged}
    proposed = {(start, end): spelling(plain[start:end]) for start, end in scores}
    stated, signed = list(listed_parties(plain)), list(signatures(plain))
    stated += [(name, role, called) for name, role, called, _ in signed]
    certain = {name for name, _, _ in stated}
    people = {name: Person(name) for name in certain | _agreed(plain, _votes(plain, proposed, scores), certain)}
    for name, role, called in stated:
        give_role(people, name, role, called)
    places = [place for place in NameSearch(people).find(plain) if _is_whole(plain, place, proposed)]
    give_roles(plain, places, people)
    places += _other_names(plain, places, people, proposed)
    # A judge may have a party's name, and still signs as a judge.
    found = [Person(name, role, called).mention(text, *span) for name, role, called, span in signed]
    found += [people[name].mention(text, start, end, scores.get((start, end), 1.0)) for start, end, name in places]
    # A name that is a small part of an organisation's or a document's leaves that whole.
    others = [mention for mention in mentions if mention.labels["nerc"] != "Person"]
    starts = {mention.start: mention for mention in found}
    whole = [m for m in others if not (m.start in starts and m.end - starts[m.start].end < 2)]
    return without_overlaps([*whole, *found])


def _trimmed(text: str, mention: Mention) -> tuple[int, int]:
    """A familiar name ends with its surname, so in 老马来找我 the tagger's further characters are not of it."""
    familiar = _FAMILIAR.match(text, mention.start, mention.end)
    is_too_long = familiar and familiar[0][0] != "阿" and text[mention.end - 1] not in "子哥姐仔头板娃儿"
    return mention.start, familiar.end() if familiar and is_too_long and familiar[1] in _COMMON else mention.end


def _votes(text: str, proposed: Mapping[tuple[int, int], str], scores: Mapping[tuple[int, int], float]) -> Counter[str]:
    """How often each name is proposed, without those of which the tagger is nowhere sure enough."""
    votes, best = Counter(proposed.values()), defaultdict[str, float](float)
    for span, name in proposed.items():
        best[name] = max(best[name], scores[span])
    surnames = Counter(name[:1] for name in votes)
    for name, score in best.items():
        # In 吴还用脚踢 a known person goes by a surname alone, and the next word is not a given name.
        is_doubtful = is_word(name) or (votes[name] == 1 and surnames[name[:1]] > 1 and is_word(name[1:]))
        recurs = name[0] in _COMMON + "方文" and text.count(name) > 1 and (votes[name] > 1 or score > _EVEN)
        is_doubtful = is_doubtful and not recurs and not _FAMILIAR.fullmatch(name)
        if name in names.NOT_NAMES or score < (_LEAST_DOUBTFUL_SCORE if is_doubtful else _LEAST_SCORE):
            del votes[name]
    return votes


def _agreed(text: str, votes: Counter[str], certain: set[str]) -> set[str]:
    """The proposed names that the whole text bears out, with their ends put right."""
    agreed, squeezed = set(), spelling(text)
    for name, count in votes.items():
        if not _A_NAME.fullmatch(name):
            continue
        places = squeezed.count(name)
        if names.MASKED.fullmatch(name):
            agreed.add(name)
        elif (shorter := name[:-1]) in certain or votes[shorter] > 2 * count:
            # It has probably taken a character of the next word, unless it is marked so again and again.
            agreed.update([name] if count > 1 and count >= 0.8 * places else [shorter] if len(shorter) > 1 else [])
        elif (longer := _always_longer(name, squeezed, votes, certain)) != name:
            agreed.add(longer)
        elif count >= places * (_LEAST_SHARE_OF_A_WORD if is_word(name) else _LEAST_SHARE):
            agreed.add(name)
    return agreed


def _always_longer(name: str, text: str, votes: Counter[str], certain: set[str]) -> str:
    """The name with the character that follows it everywhere, if that seems to be its last."""
    after = [(rest[:1], rest[1:2]) for rest in text.split(name)[1:]]
    if len({first for first, _ in after}) != 1 or name in certain:
        return name
    longer = name + after[0][0]
    is_varied = len(name) == 2 and len({second for _, second in after}) > 2 and longer[-1] not in _NO_PART_OF_A_NAME
    is_likelier = longer in certain or votes[longer] >= votes[name] or is_varied
    return longer if is_likelier and _A_NAME.fullmatch(longer) and longer[-1].isalpha() else name


def is_word(name: str) -> bool:
    """Whether the dictionary has it as something other than a name."""
    import rjieba

    words = rjieba.tag(name, False)
    is_a_name = len(words) != 1 or (words[0][1].startswith("nr") and name[0] in PLAIN_SURNAMES + "小老阿")
    return not is_a_name or name in names.NOT_NAMES


def _is_whole(text: str, place: tuple[int, int, str], proposed: Mapping[tuple[int, int], str]) -> bool:
    """False for two characters that belong to the words on both sides, as 高明 does in 提高明显."""
    import rjieba

    start, end, name = place
    if len(name) > 2 or (start, end) in proposed:
        return True
    before, after = text[max(start - 1, 0) : start + 1], text[end - 1 : end + 1]
    if names.MASKED.fullmatch(name):  # 李某 is not the start of 李某某, and 向某 may be "to some".
        return after[-1] not in names.MASK and name[0] in PLAIN_SURNAMES
    return not all(len(pair) == 2 and len(rjieba.cut(pair, False)) == 1 for pair in (before, after))


def _other_names(
    text: str, places: list[tuple[int, int, str]], people: dict[str, Person], proposed: Mapping[tuple[int, int], str]
) -> list[tuple[int, int, str]]:
    """Add aliases and short forms to `people`, as further spellings of their owners, and return where they stand."""
    defined = list(_aliases(text, places, people))
    owners = _short_forms(people) | {alias: owner for _, _, alias, owner in defined}
    people.update(owners)
    found = [(start, end, alias) for start, end, alias, _ in defined]
    for place in NameSearch(owners).find(text):
        start, end, alias = place
        is_quoted = text[start - 1 : start] in ("“", '"', "‘") and text[end : end + 1] in ("”", '"', "’")
        is_distinct = len(alias) > 1 and alias[0] != "向" and not is_word(alias) and _is_whole(text, place, proposed)
        if is_quoted or (start, end) in proposed or is_distinct:
            found.append(place)
    return found


def _aliases(
    text: str, places: Sequence[tuple[int, int, str]], people: Mapping[str, Person]
) -> Iterator[tuple[int, int, str, Person]]:
    """Each alias that the text defines, with the person who is named just before it, or else with a new one."""
    ends = {end: name for _, end, name in places}
    owners = dict[str, Person]()
    for given in names.ALIAS.finditer(text):
        near = (end for end in range(given.start(), given.start() - _ALIAS_REACH, -1) if end in ends)
        end = next(near, None)
        is_own = end is not None and _BETWEEN_NAME_AND_ALIAS.fullmatch(text, end, given.start())
        owner = owners.get(ends[end], people[ends[end]]) if is_own and end else None
        for one in names.ONE_ALIAS.finditer(text, *given.span("names")):
            alias = spelling(one[1] or one[2])
            if alias and (one[1] or owner or not is_word(alias)) and alias not in ("无", "不详"):
                owners[alias] = owner or owners.get(alias) or people.get(alias) or Person(alias)
                yield *one.span(1 if one[1] else 2), alias, owners[alias]
    for quoted in names.NICKNAME.finditer(text):
        if (alias := spelling(quoted[1])) and alias not in owners:
            yield *quoted.span(1), alias, people.get(alias) or Person(alias)


def _short_forms(people: Mapping[str, Person]) -> dict[str, Person]:
    """连贺 and 老李 for 李连贺, where only one person could be meant."""
    owners = defaultdict[str, list[Person]](list)
    familiar = {name: found[1] for name in people if (found := _FAMILIAR.fullmatch(name))}
    for name, person in people.items():
        if (surname := names.surname_of(name)) and not set(name) & set(names.MASK):
            given = name[len(surname) :]
            forms = [short for short, own in familiar.items() if own == surname]
            for form in forms + [given] * (len(given) == 2) + [f"{prefix}{name[-1]}" for prefix in "阿小"]:
                if form == given or form in people:
                    owners[form].append(person)
    return {
        form: some[0]
        for form, some in owners.items()
        if len(some) == 1 and (form not in people or (people[form].role is Role.OTHER and form[0] not in _COMMON))
    }
