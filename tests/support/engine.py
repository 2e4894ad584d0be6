"""The page's library in the build's JavaScript engine, for tests that need no browser."""

import json

from py_mini_racer import MiniRacer

from nineweights.site.scripts import link
from nineweights.sources import BUILT_IN, Sources


def evaluate(modules, expression, **values):
    """`expression` sees the modules' exports and the values by name. Typed arrays come back as lists."""
    exports = ", ".join(f'load("{module}")' for module in modules)
    script = f"""
        Object.assign(globalThis, {json.dumps(values)}, ...{link(Sources(BUILT_IN), modules, f"[{exports}]")});
        JSON.stringify(({expression}) ?? null, (_, value) => ArrayBuffer.isView(value) ? [...value] : value)"""
    with MiniRacer() as engine:
        return json.loads(engine.eval(script))
