"""LaTeX as it occurs in a bibliography, to plain text and back.

One pass over the text, since a full LaTeX parser is slow and takes a bare % for a comment.
"""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
_SPECIAL = {
    "\\": "textbackslash",
    "{": "textbraceleft",
    "}": "textbraceright",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "`": "textasciigrave",
}
_NAMED = {name: sign for sign, name in _SPECIAL.items()} | {"textquotesingle": "'", "par": "\n"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": ""}
_STYLE = re.compile(
    r"(?:text|math)(?:bf|it|rm|sf|tt|sc|sl|up|md|normal|bb|cal|frak|scr|su(?:b|per)script)"
    r"|emph|text|[mh]box|mkbib\w+|enquote|ensuremath|operatorname|boldsymbol|underline|protect"
    r"|relax|left|right|bf|it|rm|sf|tt|sc|sl|em|bm|cal|\w+(?:shape|series|family)|NoCaseChange"
)
_TOKEN = re.compile(
    r"""(?=[\\{}$~`'-])(?:
      [{}~] | ---? | `` | ''
    | \\(?:url|href)\{(?P<link>[^{}]*)\}
    | \\(?P<accent>[`'^~=."]|[urHvdckb](?![a-zA-Z]))\ ?
        (?P<brace>\{)?(?:\\(?P<dotless>[ij])\b\ ?|(?P<letter>[^\W\d_]))(?(brace)\})
    | \\(?P<macro>[a-zA-Z]+)(?P<gap>\ ?)
    | \\(?P<sign>.)
    | \$(?P<maths>(?![\s$])(?:[^$\\]|\\.){1,300}+)(?<!\s)\$(?!\d)
    )""",
    re.VERBOSE,
)
_ACTIVE = re.compile(r"[\\{}~^`&%$#_]|-(?=-)|'(?=')")


def from_latex(text: str) -> str:
    if "\\" in text or "$" in text or "~" in text or "--" in text or "``" in text:
        return _TOKEN.sub(_plain, text)
    return text.replace("{", "").replace("}", "")


def to_latex(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        sign = found[0]
        if sign in _SPECIAL:
            return f"\\{_SPECIAL[sign]}{{}}"
        return f"{sign}{{}}" if sign in "-'" else f"\\{sign}"

    return _ACTIVE.sub(escaped, text)


def _plain(found: re.Match[str]) -> str:
    if found.lastgroup is None:
        return _LIGATURES[found[0]]
    if found["accent"]:
        letter = found["letter"] or found["dotless"]
        return unicodedata.normalize("NFC", letter + _ACCENTS[found["accent"]])
    if found["macro"]:
        symbol = _symbol(found["macro"])
        # TeX drops the space, as in "Gro\ss e"; after a sign or a word it was meant.
        joins = len(symbol) < 2 and (not symbol or len(found["macro"]) < 3) and symbol < "\u0250"
        return symbol if joins else symbol + found["gap"]
    if sign := found["sign"]:
        return " " if sign in "\\,;:" else "" if sign in "-/!@()" else sign
    return from_latex(found["maths"]) if found["maths"] else found["link"]


@lru_cache(maxsize=4096)
def _symbol(macro: str) -> str:
    if macro in _NAMED:
        return _NAMED[macro]
    if _STYLE.fullmatch(macro):
        return ""
    from pylatexenc.latex2text import get_default_latex_context_db

    known = get_default_latex_context_db().get_macro_spec(macro)
    symbol = getattr(known, "simplify_repl", None)
    # A macro of the author's own, such as \ours, usually stands for its name.
    return symbol if isinstance(symbol, str) and "%" not in symbol[:-1] else macro
