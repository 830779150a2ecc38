"""Invented Chinese names, to stand in the place of real and masked ones."""

import random
import re
from collections import Counter
from collections.abc import Iterable

from subsumo.entities.people import chinese_names as names

FEWEST_NAMES = 5  # A character is drawn only if so many real names have it.
_TRANSLITERATION = "阿依古丽买提艾力克木热孜尔江努拉吉布沙马尼玛扎西次仁巴特格日勒图乌兰其曲比伍呷子哈斯吐逊卓旦增达娃"
_NICKNAME_STEMS = "胖瘦黑毛猴刀虎豹强军东勇龙飞光辉波涛三四五六二狗牛鬼眼疤肥矮高大"
_NICKNAME_FORMS = "阿{}", "小{}", "老{}", "{}哥", "{}仔", "{}姐", "{}子", "{}娃", "{0}{0}", "小{}子", "{}老板", "{}佬"


class NameMaker:
    """Draws a surname and a given name's characters independently, each about as often as real names have it."""

    def __init__(self, real: Iterable[str], seed: int) -> None:
        whole = sorted({name for name in real if re.fullmatch("[\u4e00-\u9fff]{2,3}", name) and "某" not in name})
        self.random = random.Random(seed)
        # The root gives rare surnames a larger share, so that the tagger sees enough of them.
        self._surnames = self._urn(Counter(name[0] for name in whole), 0.6)
        self._surnames += names.PLAIN_SURNAMES + names.OTHER_SURNAMES.removesuffix("甲乙丙丁")
        self._middles = self._urn(Counter(name[1] for name in whole if len(name) == 3), 0.8)
        self._lasts = self._urn(Counter(name[-1] for name in whole), 0.8)

    @staticmethod
    def _urn(counts: Counter[str], power: float) -> list[str]:
        kept = {
            character: n for character, n in sorted(counts.items()) if n >= FEWEST_NAMES and character not in "甲乙丙丁"
        }
        return [character for character, n in kept.items() for _ in range(round(n**power))]

    def full(self) -> str:
        """A surname, and one character or two."""
        choice = self.random.choice
        return (
            choice(self._surnames)
            + (choice(self._middles) if self.random.random() < 0.68 else "")
            + choice(self._lasts)
        )

    def nickname(self) -> str:
        choice = self.random.choice
        if self.random.random() < 0.2:
            return choice(_NICKNAME_STEMS) + choice([*_NICKNAME_STEMS, *"头皮蛋毛巴"])
        return choice(_NICKNAME_FORMS).format(choice(choice([_NICKNAME_STEMS, self._lasts, self._surnames])))

    def like(self, name: str) -> str:
        """A name for the place of `name`. Mostly it is a full one, and a mask stays a mask one time in four."""
        draw, choice = self.random.random(), self.random.choice
        if not names.surname_of(name) and len(name) < 4:
            return self.nickname()
        if set(name) & set(names.MASK + "甲乙丙丁") and draw < 0.25:
            mask = choice(
                [
                    "某",
                    "某",
                    "某某",
                    "某某",
                    "某甲",
                    "某乙",
                    "某1",
                    "某2",
                    f"某{choice(self._lasts)}",
                    "甲",
                    "×",
                    "XX",
                    "××",
                    "x",
                ]
            )
            return choice(self._surnames) + mask
        if draw > 0.985:
            return choice(names.COMPOUND_SURNAMES.split("|")) + self.full()[1:]
        if draw > 0.965:
            parts = (
                "".join(self.random.choices(_TRANSLITERATION, k=self.random.randint(3, 4)))
                for _ in range(choice([1, 1, 2]))
            )
            return "·".join(parts)
        if draw > 0.955:
            return self.nickname()
        return choice(self._surnames) + self.full() if draw > 0.95 else self.full()
