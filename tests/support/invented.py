"""Invented cases for the tests. No person, place or event in them is real."""

import json
import random
from dataclasses import replace

from subsumo import Article, Case

# id: heading, definition, and sentences that make the article apply
CHINESE = {
    "25": ("共同犯罪", "二人以上共同故意犯罪", ["被告人伙同他人共同作案", "二人事先商量分工合作"]),
    "67": ("自首", "自动投案如实供述", ["案发后被告人主动投案自首", "被告人到派出所投案并如实供述"]),
    "133之一": ("危险驾驶罪", "在道路上醉酒驾驶机动车", ["被告人醉酒驾驶轿车被查获", "血液中酒精含量超标仍驾驶"]),
    "234": ("故意伤害罪", "故意伤害他人身体", ["被告人持木棍殴打被害人致轻伤", "被告人挥拳打伤被害人构成轻伤"]),
    "264": ("盗窃罪", "盗窃公私财物", ["被告人撬开门锁窃取现金", "被告人趁无人之机盗走手机"]),
}
ENGLISH = {
    "13": ("Remedy", "a remedy before an authority", ["No remedy was open to her.", "His complaint had no remedy."]),
    "14": ("Equality", "no discrimination", ["She was treated worse as a woman.", "They refused him as a foreigner."]),
    "3": ("Ill-treatment", "inhuman treatment", ["The guards beat him in the cell.", "She was beaten by the guards."]),
    "6": (
        "Fair trial",
        "a hearing in good time",
        ["The trial lasted ten years.", "The hearing was put off for years."],
    ),
    "P1-1": ("Property", "his possessions", ["The town seized her land.", "His land was taken with no payment."]),
}
FILLER = {
    "zh": ["某日下午天气晴朗", "上述事实有证人证言证实", "公安机关依法进行了调查", "地点在某县某镇某村"],
    "en": ["The applicant was born in the north.", "She lives with her family.", "The file was sent to the capital."],
}
# Small enough to train in a second.
QUICK = {"embedding_width": 16, "filters": 16, "epochs": 30, "batch_size": 16, "learning_rate": 0.02, "dropout": 0.1}


def quick(kind):
    """A model of this class that trains in a second."""
    options = {name: value for name, value in (QUICK | {"neighbours": 10}).items() if name in kind().get_params()}
    return kind(**options)


def catalogue(language="zh"):
    articles = CHINESE if language == "zh" else ENGLISH
    return [Article(id=id_, title=title, text=text) for id_, (title, text, _) in articles.items()]


def facts(*articles, language="zh", rng=random):
    source = CHINESE if language == "zh" else ENGLISH
    parts = [rng.choice(source[article][2]) for article in articles] + rng.sample(FILLER[language], 2)
    rng.shuffle(parts)
    return "。".join(parts) + "。" if language == "zh" else " ".join(parts)


def cases(count=90, language="zh", seed=0):
    """Each has one of the last three articles, and either of the first two by chance."""
    rng, ids = random.Random(seed), list(CHINESE if language == "zh" else ENGLISH)
    labels = [(*(a for a in ids[:2] if rng.random() < 0.4), ids[2 + n % 3]) for n in range(count)]
    return [Case(id=f"c{n}", text=facts(*a, language=language, rng=rng), articles=a) for n, a in enumerate(labels)]


def write_rows(path, rows, encoding="utf-8"):
    rows = (row if isinstance(row, dict) else row.to_dict() for row in rows)
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding=encoding)
    return path


def written_catalogue():
    """The Chinese catalogue with examples, and one more article, of which `cases` has none."""
    smuggling = Article(
        id="153",
        title="走私普通货物、物品罪",
        summary="带货物进出境，偷逃关税。",
        examples=(
            "他从境外带了五十块手表回来，过海关没申报。",
            "朋友做代购，把化妆品藏在行李里躲过海关。",
            "公司低报进口价格，少交关税。",
        ),
        phrases=("海关", "偷逃关税", "夹带入境"),
    )
    told = {"264": "我弟偷了人家的手机。", "234": "他跟人吵架，把人打伤了。", "133之一": "老公喝了酒开车被查。"}
    return [*(replace(a, examples=told.get(a.id, ())) for a in catalogue()), smuggling]
