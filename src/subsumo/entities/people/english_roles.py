"""The roles that an English text gives, by the words before a name and after it."""

import re

from subsumo.entities.people.english_names import TITLE
from subsumo.entities.people.person import Role

RELATION = (
    "husband|wife|partner|son|daughter|father|mother|brother|sister|uncle|aunt|cousin|nephew|niece|friend|boyfriend|"
    "girlfriend|neighbou?r|colleague|boss|manager|supervisor|landlord|landlady|tenant|employee|flatmate|roommate|child|"
    "grand(?:son|daughter|father|mother)|fiancée?|ex|widow|client|driver|victim|co-accused|co-worker|doctor|teacher"
)
_ROLE_WORDS = {
    Role.DEFENDANT: "defendants?|accused",
    Role.APPLICANT: "applicants?",
    Role.LITIGANT: "claimant|plaintiff|appellant|respondent|petitioner",
    Role.JUDGE: "judges?|justice|magistrate|president of the (?:court|(?:grand )?chamber|section)",
    Role.CLERK: "registrar|clerk",
    Role.PROSECUTOR: "prosecutor",
    Role.LAWYER: "lawyers?|counsel|solicitors?|barrister|attorney|advocate|(?-i:Agents?)",
    Role.WITNESS: "witness",
}
_A_ROLE = "(?i:" + "|".join(f"(?P<{role.name}>{words})" for role, words in _ROLE_WORDS.items()) + ")"
_ROLE_BEFORE = re.compile(rf"(?<![\w-]){_A_ROLE}[,:]?\s+(?:{TITLE}\s+)?\Z")
_ROLE_AFTER = re.compile(
    rf"(?:,?\s[QK]\.?C\.?)?(?:\s?\((?=[“\"‘]?the)[“\"‘]?|,\s+)(?:(?:the|an?|his|her|their|first|second|third|Deputy"
    rf"|Section|Co-)\s?)*{_A_ROLE}(?![\w’'])"
)
INTRODUCED = re.compile(
    rf"(?:\b(?i:{RELATION}|applicant|defendant|claimant|plaintiff|witness)s?[,:]?|\b(?:named|called|(?i:name)(?: is"
    rf"|:)|I am|I[’']m|Dear|Signed:?|I,))\s+\Z"
)
_REPRESENTED = re.compile(
    r"(?:represented|assisted)(?:\s\w+){0,3}?\sby\s(?:(?!applicant|\.\s[A-Z][a-z]+\s[a-z]).){0,160}\Z"
    r"|appeared\sbefore\sthe\sCourt.{0,900}\Z",
    re.DOTALL,
)
_LODGED = re.compile(r"lodged\s(?:(?!\(“the\sapplicants?”\)|represented|\n).){0,900}\Z")
_CALLED_THE_APPLICANT = re.compile(r"(?:(?!\n|represented).){0,600}\([“\"]the\sapplicants?[”\"]\)")
LONGEST_INTRODUCTION = 20  # No match of `INTRODUCED` is longer, but for its white space.
REACH = 60  # How far back a word can introduce a name.


def role_of(text: str, start: int, end: int) -> tuple[Role | None, str]:
    """The role of the name at this span, and the text's word for it."""
    reach = max(start - REACH, 0)
    if word := _ROLE_BEFORE.search(text, reach, start) or _ROLE_AFTER.match(text, end):
        role = next(role for role in _ROLE_WORDS if word[role.name])
        return role, word[role.name].lower().removesuffix("s" if role is not Role.WITNESS else "")
    before = text[max(start - 1_000, 0) : start]
    if _REPRESENTED.search(before) and not INTRODUCED.search(text[reach:start].rstrip("Mrs. ") + " "):
        return Role.LAWYER, "representative"
    is_applicant = _LODGED.search(before) and _CALLED_THE_APPLICANT.match(text, end)
    return (Role.APPLICANT, "applicant") if is_applicant else (None, "")
