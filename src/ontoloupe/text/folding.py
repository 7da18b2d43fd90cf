"""One spelling for texts that differ only in letter case, accents or spacing."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]+")
# Letters and marks that Unicode does not take apart.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‘": "'"}
_PLAIN |= dict.fromkeys("‐‒–—−", "-")
_SPECIAL = re.compile(f"[{''.join(_PLAIN)}]")
_UNSPACED = re.compile("([\u3040-\u30ff\u3400-\u9fff])")


def fold(text: str) -> str:
    """The text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _SPECIAL.sub(lambda match: _PLAIN[match[0]], bare))


def name_key(name: str) -> str:
    """What two names must share to count as the same."""
    return " ".join(fold(name).split())


def spaced(text: str) -> str:
    """Chinese and Japanese put no spaces between words, so each character is made a word."""
    return text if text.isascii() else _UNSPACED.sub(r" \1 ", text)
