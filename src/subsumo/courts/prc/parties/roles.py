"""What parties are called, and what a name may and may not look like. The patterns are for squeezed text."""

import re
from typing import NamedTuple

from subsumo.courts.found import Found
from subsumo.courts.prc.normalisation import squeeze

ROLE = (
    r"(?:[原一二]审|原(?=公诉|上诉)|本诉|反诉|刑事)?(?:附带?民事(?:公益)?(?:诉讼)?)?"
    r"(?:(?:公诉|抗诉)机关|公诉人|(?:公益诉讼|被)?起诉人|自诉人|[原被]告(?:单位|人(?!民|寿|保|人))?|被?上诉(?:人|单位)"
    r"|第三人|(?:再审)?被?申[请诉](?:再审|执行)?人|被执行人|异议人|案外人|罪犯|赔偿请求人|赔偿义务机关)"
)
# A role and those that follow it, as in 上诉人(原审被告人).
ROLES = rf"(?P<role>(?>{ROLE}))(?P<also>(?:\([^()]{{1,40}}\)|[暨兼即](?:被害人|{ROLE}))*+)(?:[一二三四五1-9](?=:))?:?"
AGENT = (
    r"(?:共同|特别授权|指定|[一二两三四]?(?:上述|以上)[^,。]{1,8}?)?(?:委托|法定|诉讼)+(?:代理|代表)人|负责人"
    r"|(?:指定)?辩护人|经营者|代表人|住所"
)
# One character of a name, or a bracket that belongs to it: 某某(北京)有限公司, 潘某(甲).
NAME = (
    r"(?:[^,。;:()、]|\([甲乙丙丁]\)|\((?![^()]{0,8}(?:简称|下称|[名号]|原告|被告|系))[^(),。;:]{1,8}\)(?<!公司\))"
    r"(?=[^,。;:、(与诉及和]))"
)
NO_NAME = re.compile(
    r"代理人|辩护|[:《]|到庭|^[的之及因在系与诉兼暨]|的$|犯.+罪$|\d{4}年|[诉辩]称|^[男女]$|本院|[原被]告|不服|^共同"
    r"|^经[本传公合依]"
    r"|^起诉|\d元|^于\d|^.$(?<![\u4e00-\u9fffA-ZＡ-Ｚ])"
)

_ACCUSED = re.compile(r"(?<!民事)(?<!诉讼)被告(?:人|单位)|罪犯|\A上诉(?:人|单位)\Z")


class Party(NamedTuple):
    """`also` has the roles that follow the first, as (原审被告人) does 上诉人."""

    name: Found
    role: Found
    also: str = ""

    @property
    def stands_trial(self) -> bool:
        """Whether in a criminal case it is an accused, and not only liable in an attached civil action."""
        return bool(_ACCUSED.search(squeeze(self.role.value) + self.also))
