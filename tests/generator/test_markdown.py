"""Markdown comes out as GitHub shows it, and text stays text."""

import base64
import io
import re
import unicodedata

import pytest
from PIL import Image


def squeezed(html):
    return re.sub(r">\s+", ">", re.sub(r"\s+<", "<", html))


def picture_bytes(kind="PNG", **options):
    Image.new("RGB", (12, 9), "teal").save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Steps:\n- a\n- b", "<p>Steps:</p><ul><li>a</li><li>b</li></ul>"),
        ("- a\n  - b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("From $5-$10, or $3 and $4.", "<p>From $5-$10, or $3 and $4.</p>"),
        ("`{{ x }}` and `{{` with `}}`", "<code>{{ x }}</code>and<code>{{</code>with<code>}}</code>"),
        ("```\n{{ a.b }} {% if %}\n::: figure x\n```", "{{ a.b }} {% if %}\n::: figure x"),
        ("    {{ a.b }}", "<code>{{ a.b }}"),
        ("```python\nimport os\n```", '<span class="kn">import</span>'),
        ("```nosuchlanguage\n<x>\n```", "&lt;x&gt;"),
        ("| a | b |\n|---|--:|\n| {{ 0.5 | percent(0) }} | 2 |", "<td>50\u00a0%</td>"),
        ("~~old~~ H<sub>2</sub>O<br>", "<s>old</s>H<sub>2</sub>O<br>"),
        ("> [!NOTE]\n> Mind.", '<p class="markdown-alert-title">Note</p><p>Mind.</p>'),
        ("<details><summary>More</summary>\n\n*Inside*\n\n</details>", "<p><em>Inside</em></p></details>"),
        ("a <!-- {{ nothing.here }} --> b", "<p>a  b</p>"),
        ("See www.example.org.", 'href="http://www.example.org"'),
        ("{{ 2 * 3 * 800 }}, {{ -1 / 3 }}, {{ 0.125 | number(2) }}", "4,800, −0.333, 0.13"),
        ("{{ 0.000032 | scientific }}", "3.2\u00a0×\u00a010⁻⁵"),
        ("$x^{{2}}$", "<msup><mi>x</mi><mn>2</mn></msup>"),
        ("$k = {{ course.k_light }}$", "<mtext>10</mtext>"),
        ("```math\na<b\n```", '<math display="block"><mi>a</mi><mo>&lt;</mo>'),
        ("Then\n$$\na = b\n$$\nfollows.", '<math display="block">'),
        ("::: fold It's *how*\nInside\n:::", "<summary>It&#x27;s *how*</summary><p>Inside</p></details>"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ('<b onclick="x()">bold</b>, List<i> and </div>', "<b>bold</b>, List&lt;i&gt; and &lt;/div&gt;"),
        ("NWHOLE7X", "HOLE7X"),
    ],
)
def test_renders(render, text, expected):
    assert squeezed(expected) in squeezed(render(text))


def test_footnotes_link_both_ways(render):
    html = render("Claim.[^why]\n\n[^why]: Reason.")
    assert set(re.findall(r'href="#([^"]+)"', html)) == set(re.findall(r'id="([^"]+)"', html)) != set()


def test_bom_and_crlf_change_nothing(make):
    text = "# Title\n\nLead\n\n::: fold More\n- a\n  - b\n:::\n"
    settings = 'title = "Größe"\n'
    clean = make({"content/one.md": text, "content/course.toml": settings}).files
    saved = {"content/one.md": text, "content/course.toml": settings}
    assert make({name: "\ufeff" + text.replace("\n", "\r\n") for name, text in saved.items()}).files == clean


def test_file_names_match_whatever_their_case_and_accents(make):
    decomposed = unicodedata.normalize("NFD", "content/Mein Gefüge.PNG")
    site = make(
        {
            "content/course.toml": 'chapters = ["wärme leitung"]',
            "content/Wärme Leitung.MD": "# T\n\n![a](<mein gefüge.png>) ![b](Mein%20Gef%C3%BCge.PNG)",
            decomposed: picture_bytes(),
        }
    )
    assert site.files["warme-leitung.html"].count(b'width="12" height="9"') == 2


def test_camera_metadata_stays_behind(render):
    exif = Image.Exif()
    exif[0x010F] = "SecretCamera"
    photo = {"content/photo.jpg": picture_bytes("JPEG", exif=exif)}
    html = render('![](photo.jpg) <img src="photo.jpg" width="50"> [original](photo.jpg)', **photo)
    copies = [base64.b64decode(data) for data in re.findall(r'base64,([^"]+)', html)]
    assert len(copies) == 3
    assert not any(b"SecretCamera" in copy for copy in copies)


def test_figures_are_numbered_and_referred_to_across_chapters(make):
    figure = "::: figure convolution\nCaption\n:::\n"
    site = make(
        {
            "content/a.md": f"# A\n\n[](b.md#figure-convolution-3), [](b.md)\n\n{figure}",
            "content/b.md": f"# The *second*\n\n{figure}\n{figure}",
        }
    )
    first = site.files["a.html"].decode()
    assert '<a href="b.html#figure-convolution-3">Figure 2.2</a>, <a href="b.html">The second</a>' in first
    assert {"embed/convolution.html", "embed/convolution-3.html"} <= set(site.files)


def test_a_link_into_a_chapter_that_is_left_out_becomes_text(render):
    files = {"content/course.toml": 'chapters = ["one"]', "content/two.md": "# Two"}
    assert render("[Two](two.md#x) and [heat](heat.md)", **files) == "<p>Two and heat</p>"
