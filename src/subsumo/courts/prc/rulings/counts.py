"""A defendant's sentences count by count, and the final one that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from subsumo.courts.found import Fields, Found

# Lightest first. Of several counts that no combined sentence joins, the heaviest absorbs the others.
PENALTIES = ("无罪", "免予刑事处罚", "单处罚金", "管制", "拘役", "有期徒刑", "无期徒刑", "死缓", "死刑")


@dataclass
class Count:
    """The sentence for one charge, or the combined one."""

    penalty: Found | None = None
    months: Found | None = None
    probation_months: Found | None = None
    fine: Found | None = None
    upheld_fine: Found | None = None


@dataclass
class Accused:
    """One defendant, as the ruling is read. `counts` are by charge."""

    name: Found
    charges: dict[str, Found] = field(default_factory=dict)
    counts: dict[str, Count] = field(default_factory=dict)
    combined: Count | None = None

    def fields(self) -> Fields:
        counts = list(self.counts.values())
        sentenced = [count for count in counts if count.penalty]
        heaviest = max(sentenced, key=_weight, default=Count())
        final = self.combined if self.combined and self.combined.penalty else heaviest
        probation = final.probation_months or (self.combined.probation_months if self.combined else None)
        fine = (self.combined and self.combined.fine) or _added(
            [own for count in counts if (own := count.fine or count.upheld_fine)]
        )
        penalty = final.penalty
        if fine and (not penalty or penalty.value in PENALTIES[:2]):
            penalty = fine._replace(value="单处罚金")
        return {
            "name": self.name,
            "charges": list(self.charges.values()),
            "penalty": penalty,
            "months": final.months,
            "probation_months": probation,
            "fine": fine,
        }


def _weight(count: Count) -> tuple[int, float]:
    return PENALTIES.index(count.penalty.value) if count.penalty else -1, (count.months and count.months.value) or 0


def _added(fines: Sequence[Found]) -> Found | None:
    """Fines that the combined sentence does not restate are all enforced (Criminal Law, Article 69)."""
    if not fines:
        return None
    values = [fine.value for fine in fines]
    return Found(None if None in values else sum(values), min(f.start for f in fines), max(f.end for f in fines))
