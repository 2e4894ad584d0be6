"""A piece of precomputation, described without importing the code that does it."""

from typing import Any


class Step:
    """A call to `function` ("package.module:name") whose JSON result the build caches.

    Arguments are JSON values, paths (known by their content) or other steps (replaced by their results),
    nested in lists and dicts at will. `label` names it in the progress bar; the highest `cost`, a rough
    number of seconds, starts first.
    """

    def __init__(self, function: str, /, label: str, cost: float = 1, **arguments: Any) -> None:
        self.function = function
        self.label = label
        self.cost = cost
        self.arguments = arguments
