"""One line of the results table."""

from dataclasses import dataclass

HEADER = "| Ours / against | Ours | Against | Ratio | Target | |\n|---|---|---|---|---|---|"


@dataclass
class Row:
    """The ratio says how many times better ours is, so more is always better."""

    what: str
    ours: float
    against: float
    target: float | None
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.ours / self.against if self.unit == "fps" else self.against / self.ours
        ours, against = (f"{float(f'{n:.3g}'):,g} {self.unit}" for n in (self.ours, self.against))
        goal = "| " if self.target is None else f"{round(self.target, 2):g} | "
        verdict = "" if self.target is None else "met" if ratio >= self.target else "**missed**"
        return f"| {self.what} | {ours} | {against} | {float(f'{ratio:.3g}'):g} | {goal}{verdict} |"
