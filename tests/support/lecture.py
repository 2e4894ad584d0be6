"""A lecturer's own course, with everything that is awkward on a slide."""

import io

from PIL import Image

SENTENCE = "Ein langer Satz über Faltungen, der z. B. auch Abkürzungen enthält und gar nicht enden will. "
CODE = "zeile_{n} = torch.nn.functional.conv2d(x, w, stride=s, padding=p, dilation=d)  # ein Kommentar dazu"
FIGURES = """
import numpy as np
from nineweights import explore, Lines, Picture, Value

@explore(gain=[1, 2, 3])
def figure(gain):
    x = np.linspace(0, 1, 40)
    waves = [np.outer(np.sin(n * gain * x), np.cos(3 * x)) for n in range(1, 7)]
    pictures = [Picture(wave, title=f"Karte {n}") for n, wave in enumerate(waves)]
    return [*pictures, Lines({"Sinus": np.sin(6 * gain * x)}), Value("peak", gain)]
"""
CROWDED = """
import numpy as np
import torch
from torch import nn
from nineweights import Lines, Network, Picture, Value, explore

x = np.linspace(0, 1, 20)

@explore(gain=[1, 2])
def pictures(gain):
    return [Picture(np.outer(np.sin(n * gain * x), x - 0.5), title=f"Map {n}") for n in range(1, 17)]

@explore(gain=[1, 2])
def charts(gain):
    runs = [Lines(x, np.exp(-n * gain * x), title=f"Run {n}", x_label="Epoch") for n in range(1, 13)]
    return [*runs, Value("peak", gain)]

@explore(gain=[1, 2])
def lone(gain):
    return [Picture(np.eye(9) * gain), Value("peak", gain)]

def block(inputs, side):
    return [nn.Conv2d(inputs, 8, side, padding="same"), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)]

model = nn.Sequential(*block(3, 7), *block(8, 5), *block(8, 3), nn.Flatten(), nn.Linear(32, 3))
network = Network(model, {name: torch.rand(3, 16, 16) for name in "ab"}, classes=["grain", "pore", "crack"])
"""
CROWDED_FILES = {
    "content/figures.py": CROWDED,
    "content/crowded.md": f"""# Crowded

## Pictures

::: figure figures.py:pictures
:::

## Charts

::: figure figures.py:charts
:::

## One picture

It is a diagonal. Is it?

::: figure figures.py:lone
:::

## A network

::: figure figures.py:network
1. Open [the second convolution](#figure-network?layer=4).
2. Open [the third](#figure-network?layer=8).
:::

::: exercise long
Question. {SENTENCE * 14}

- [ ] Wrong one
- [x] Right one

> Explanation. {SENTENCE * 14}
:::
""",
}


def _picture(width, height):
    Image.linear_gradient("L").resize((width, height)).save(packed := io.BytesIO(), "PNG")
    return packed.getvalue()


def _numbered(template, count):
    return "\n".join(template.format(n=n) for n in range(1, count + 1))


CHAPTER = f"""# Eine Überschrift, die so lang ist, dass sie auf einer Folie mehrere Zeilen braucht

::: notes
Zuerst begrüßen.
:::

Was sieht ein Filter?

## Nur Text

{SENTENCE * 12}

{SENTENCE * 3} Das nennt man **Faltung**.

## Zwei Abbildungen

Erst [weich](#figure-eins?kernel=blur), dann [scharf](#figure-eins?kernel=sharpen). Was ändert sich?

$$y_{{i,j}} = \\sum_{{a=0}}^{{k}} w_{{a_{{b_c}}}} x^{{2^n}} + \\frac{{1}}{{1 + \\frac{{1}}{{x}}}}$$

::: figure convolution id=eins show=effect kernel=identity
Die erste.
:::

Nun [Schrittweite 2](#figure-zwei?stride=2) und [wieder die erste](#figure-eins?kernel=sobel_x).

::: figure convolution id=zwei show=input,output controls=stride image=tiny-grid
:::

::: slide
Nur auf der Folie: {{{{ 6 * 7 }}}}.
:::

## Viele Karten

::: figure karten.py
{SENTENCE * 4}
:::

## Eine Tabelle

Die Messwerte:

| Nummer | Name | Wert | Bemerkung |
| --- | --- | --- | --- |
{_numbered("| {n} | Zeile-{n} | $x_{n}$ | Donaudampfschifffahrtsgesellschaft und noch mehr Text |", 30)}

## Eine Liste

{_numbered("{n}. Punkt-{n} " + SENTENCE + chr(10) + "    - ein Unterpunkt", 25)}

## Code

```python
{_numbered(CODE, 45)}
```

## Bilder

![Hoch](hoch.png)

![Breit](breit.png) ![Hoch](hoch.png)

> [!NOTE]
> {SENTENCE * 2}

## Eine lange Formel

$$a = {" + ".join(f"x_{{{n}}}" for n in range(30))}$$

## Ausgelassen

::: no-slide
:::

Steht nur im Kapitel.

### Auch dies

Ebenfalls nur im Kapitel.

## Zusammenfassung

- Ende gut.

## Aufgaben

::: exercise drittel answer={{{{ 1234 + 1 / 3 }}}} tolerance=0.01 unit=mm
{SENTENCE * 5}

> {SENTENCE * 8}
:::

::: exercise wahl
Welche?

{_numbered("- [ ] Falsch-{n} " + SENTENCE, 6)}
- [x] Diese
:::
"""

FILES = {
    "content/course.toml": 'language = "de"\nauthor = "Lehrstuhl für Werkstoffe"',
    "content/woche 1/faltung.md": CHAPTER,
    "content/woche 1/karten.py": FIGURES,
    "content/woche 1/hoch.png": _picture(300, 1200),
    "content/woche 1/breit.png": _picture(1600, 300),
}
