"""What a task is, and its two normal forms."""

from dataclasses import dataclass, field
from typing import Any

from recipedata.howto.tables import TASK_COLUMNS

NEGATION = "not "


@dataclass(frozen=True)
class Task:
    action: int
    """Which verb of the text it is, from 0. The tasks of one verb happen together."""

    verb: str
    object: str | None = None
    head: str | None = None
    """The noun that names the task: the object's, or else that of the verb's complement."""

    complement: str | None = None
    """What else the name needs: "with friend" after "go", "dry" after "keep wound"."""

    location: str | None = None
    time: str | None = None
    agents: list[str] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)

    @property
    def weak(self) -> str:
        return " ".join(filter(None, (self.verb, self.object, self.complement)))

    @property
    def strong(self) -> str:
        return " ".join(filter(None, (self.verb, self.head)))

    @property
    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TASK_COLUMNS}
