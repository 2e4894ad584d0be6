"""Reads and checks the YAML of a chapter's front matter."""

import difflib
import re

import yaml

from nineweights.markdown.front_matter import OPENING_KEYS, FrontMatter

MOST_CHARACTERS = 50_000

_KEY = re.compile(r"""[ \t]*["']?\w[\w .-]*["']?\s?(:(\s|$)| = )""")
_USUAL_KEY = re.compile(
    r"^(title|draft|publish(ed)?|lang(uage)?|glossary|aims|builds_on|layout|author|date|tags) ?:",
    re.MULTILINE,
)
_SAYS_DRAFT = re.compile(
    r"""^["']?(draft["']?\s*[:=]\s*["']?(true|yes|on)|publish(ed)?["']?\s*[:=]\s*["']?(false|no|off))\b""",
    re.IGNORECASE | re.MULTILINE,
)
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "~", "null")
_SYNONYMS = {
    "lang": "language",
    "publish": "published",
    "authors": "author",
    "builds-on": "builds_on",
    "builds on": "builds_on",
}
_READ_KEYS = ("title", "draft", "published", "language", "author", "minutes", *OPENING_KEYS)
_LISTS = ("aims", "builds_on")


def _author_names(node: yaml.Node) -> str:
    """Pandoc and Quarto take a name, a table with a `name`, or a list of either."""
    names = []
    for author in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        if isinstance(author, yaml.MappingNode):
            author = next((value for key, value in author.value if key.value == "name"), author)
        parts = [value for _, value in author.value] if isinstance(author, yaml.MappingNode) else [author]
        names.append(" ".join(part.value for part in parts if isinstance(part, yaml.ScalarNode)))
    return ", ".join(filter(None, names))


def _read_key(key: str, node: yaml.Node, line: int, found: FrontMatter) -> str | None:
    """Returns what is wrong, if anything."""
    if key != "author" and not isinstance(node, yaml.ScalarNode):
        return f"`{key}` takes one value. If it begins with a bracket or brace, put it in quotes."
    value = _author_names(node) if key == "author" else node.value.strip()
    if value in _NOTHING:
        return None
    if key in ("draft", "published"):
        if value.lower() not in _BOOLEANS:
            return f"`{key}` must be true or false, not `{value}`."
        found.draft |= _BOOLEANS[value.lower()] if key == "draft" else not _BOOLEANS[value.lower()]
    elif key == "language":
        if not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*", value):
            return f"the language must be a tag such as `en` or `de-AT`, not `{value}`."
        found.language = value.replace("_", "-")
    elif key == "minutes":
        if not re.fullmatch(r"[1-9][0-9]{0,3}", value):
            return f"`minutes` must be a whole number such as 45, not `{value}`."
        found.teaching[key] = int(value)
    else:
        found.texts[key] = (line, value)
    return None


def _read_glossary(mapping: yaml.MappingNode, first_line: int, found: FrontMatter) -> None:
    for term, meaning in mapping.value:
        texts = [node.value for node in (term, meaning) if isinstance(node, yaml.ScalarNode)]
        if len(texts) == 2 and all(text.strip() and "\0" not in text for text in texts):
            found.glossary[texts[0]] = texts[1]
        else:
            message = 'write each entry of the glossary as `term: "what it means"`.'
            found.problems.append((first_line + term.start_mark.line, message))


def _read_list(key: str, node: yaml.Node, first_line: int, found: FrontMatter) -> None:
    """One value counts as a list of one."""
    entries = found.teaching.setdefault(key, [])
    for entry in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        line = first_line + entry.start_mark.line
        if not isinstance(entry, yaml.ScalarNode) or "\0" in entry.value:
            found.problems.append(
                (line, f'each entry of `{key}` is one text. Put one with `: ` in "quotes".')
            )
        elif entry.value.strip() not in _NOTHING:
            entries.append((line, entry.value.strip()))


def _read_keys(mapping: yaml.MappingNode, text: str, first_line: int, found: FrontMatter) -> None:
    seen: dict[str, object] = {}
    for name, node in mapping.value:
        written, line = str(name.value).lower(), first_line + name.start_mark.line
        key = _SYNONYMS.get(written, written)
        fault = None
        if key == "language" and isinstance(node, yaml.MappingNode):
            continue  # Quarto's table of interface words.
        if key == "glossary" and isinstance(node, yaml.MappingNode):
            _read_glossary(node, first_line, found)
        elif key in _LISTS:
            _read_list(key, node, first_line, found)
        elif key not in _READ_KEYS:
            is_switch = str(node.value).lower() in _BOOLEANS if isinstance(node, yaml.ScalarNode) else False
            if is_switch and difflib.get_close_matches(key, ["draft"], cutoff=0.8):
                fault = f"`{written}` does not keep a chapter back. Did you mean `draft`?"
        elif seen.setdefault(key, node.value) != node.value:
            fault = f"`{key}` is given twice. Remove one."
        elif key in ("title", *OPENING_KEYS) and re.match(r" +#\w", text[node.end_mark.index :]):
            fault = f"in YAML, `#` begins a comment and would cut the {key} short. Put the {key} in quotes."
        else:
            fault = _read_key(key, node, line, found)
        if fault:
            found.problems.append((line, fault))


def _compose(text: str) -> yaml.Node | tuple[int, str] | None:
    """The YAML's tree, whose values stay text (`lang: no` is Norwegian); or a fault, with its line from 0."""
    if len(text) > MOST_CHARACTERS:
        return 0, f"it has over {MOST_CHARACTERS:,} characters"
    try:
        tree: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        return error.problem_mark.line if error.problem_mark else 0, str(error.problem)
    except (yaml.YAMLError, RecursionError):
        return 0, "it holds a control character, or is nested too deeply"
    return tree


def _is_surely_front_matter(text: str) -> bool:
    """A slide between two rules can be valid YAML too: `# Heat` is a comment, and `Date: May` a key."""
    if first_key := _KEY.match(text):
        return first_key[0].islower() or bool(_USUAL_KEY.search(text.lower()))
    return not text.strip() or bool(_USUAL_KEY.search(text) or _SAYS_DRAFT.search(text))


def read_block(block: re.Match[str]) -> FrontMatter:
    """`block` has the groups `fence`, `yaml` and `end`. A file that merely opens with a rule has none."""
    source = block[0]
    text = block["yaml"].replace("\u00a0", " ")
    first_line = source.count("\n", 0, block.start("yaml")) + 1
    is_certain = _is_surely_front_matter(text)
    tree = _compose(text)
    if not is_certain and not isinstance(tree, yaml.MappingNode):
        return FrontMatter()

    found = FrontMatter(line_count=source.count("\n", 0, block.end()) + 1)
    if block["fence"] == "+++":
        fault = (0, "this is Hugo's TOML front matter. Write `title: …` between two lines of `---`.")
    elif not is_certain:
        fault = (0, "this could be front matter or text. Begin it with `title:`, or remove the first `---`.")
    elif not block["end"]:
        fault = (0, "this front matter is never closed. End it with a line of `---`.")
    elif isinstance(tree, tuple):
        fault = (tree[0], f"the front matter is not YAML: {tree[1]}. Put a value with `: ` in quotes.")
    elif tree is not None and not isinstance(tree, yaml.MappingNode):
        fault = (0, "write front matter as `key: value`, with a space after the colon.")
    else:
        if tree is not None:
            _read_keys(tree, text, first_line, found)
        return found
    found.problems.append((first_line + fault[0], fault[1]))
    found.draft = bool(_SAYS_DRAFT.search(text))
    return found
