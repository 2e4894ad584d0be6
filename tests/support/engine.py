"""The page's library in the build's JavaScript engine, for tests that need no browser."""

import json

from py_mini_racer import MiniRacer

from nineweights.site.scripts import link
from nineweights.sources import BUILT_IN, Sources


def evaluate(modules, expression, **values):
    """`expression` sees the modules' exports and the values by name. Typed arrays come back as lists."""
    exports = ", ".join(f'load("{module}")' for module in modules)
    loaded = link(Sources(BUILT_IN), modules, f"[{exports}]")
    script = f"""
        Object.assign(globalThis, {json.dumps(values)}, ...{loaded});
        JSON.stringify(({expression}) ?? null, (_, part) => ArrayBuffer.isView(part) ? [...part] : part)"""
    with MiniRacer() as engine:
        return json.loads(engine.eval(script))
