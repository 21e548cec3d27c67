"""Imports Great Expectations, with analytics off and at the least cost."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

# It imports these for a few expectations, for Data Docs and for cloud storage. They take more than
# a third of the time.
SELDOM_USED = ("altair", "boto3", "jsonschema", "mistune", "requests", "scipy.stats")


@cache
def great_expectations() -> ModuleType:
    """Importing it takes seconds, so nothing does so early."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    # The import makes a million lasting objects, which the collector would walk again and again.
    gc.disable()
    try:
        with ExitStack() as stack:
            for name in SELDOM_USED:
                stack.enter_context(_deferred(name))
            import great_expectations
    finally:
        gc.freeze()
        gc.enable()
    return great_expectations


@contextmanager
def _deferred(name: str) -> Iterator[None]:
    """Code that imports the module in this block gets a stand-in, which imports it on first use.

    `importlib.util.LazyLoader` will not do: the `import` statement itself sets it off.
    """

    def withdraw() -> None:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]

    def real(attribute: str) -> Any:
        withdraw()
        return getattr(import_module(name), attribute)

    stand_in = ModuleType(name)
    vars(stand_in)["__getattr__"] = real
    sys.modules.setdefault(name, stand_in)
    try:
        yield
    finally:
        withdraw()
