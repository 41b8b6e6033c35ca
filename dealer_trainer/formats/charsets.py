"""Guessing the encoding of text that is not Unicode."""

import re

from charset_normalizer import from_bytes

_SEARCHED = 1_000_000
_SAMPLE = 50_000
_PUNCTUATION = "\xa0’‘“”«»–—…•·°€£№"
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßœšžðþ"
_CENTRAL = "áâäăąćčçďđéěęëíîĺľłńňóôöőřśšşťţúůüűýźżžß"
# A detector has too little to go on in a few names, so Latin encodings are judged by spelling. Ties go to the first.
_LATIN = {"cp1252": _WESTERN, "mac-roman": _WESTERN, "cp850": _WESTERN, "cp1250": _CENTRAL, "iso8859-2": _CENTRAL}
_OTHERS = ["cp1251", "koi8-r", "cp866", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "euc-kr", "gb18030", "big5"]


def likely_encodings(data: bytes) -> list[str]:
    """The encodings to try, best first. Some may fail to decode the data, but not all."""
    sample = b"\n".join(line for line in data[:_SEARCHED].splitlines() if not line.isascii())[:_SAMPLE]
    latin = sorted(_LATIN, key=lambda encoding: _oddities(sample.decode(encoding, "replace"), _LATIN[encoding]))
    # Accents are scattered through a word; other scripts fill it.
    runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if 2 * runs > len(re.findall(rb"[\x80-\xff]", sample)):
        whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE else sample
        return [match.encoding for match in from_bytes(whole_lines, cp_isolation=_OTHERS)] + latin
    return latin


def _oddities(text: str, alphabet: str) -> int:
    count = 0
    padded = f"  {text} "
    for earlier, before, char, after in zip(padded, padded[1:], text, padded[3:], strict=False):
        if char.isascii():
            continue
        if char.lower() not in alphabet and char not in _PUNCTUATION:
            count += 2
        elif char == "Õ":
            # The Mac's apostrophe, unless it is Portuguese.
            count += after != "E"
        elif char.isupper():
            count += before.islower() or (before.isalpha() and after.islower())
        elif char == "’":
            # The Mac's í, unless it is "d’Arc", "qu’il" or "Prud’homme".
            start = (earlier + before).lower()
            count += start.isalpha() and start != "qu" and after.islower() and after != "h"
        elif char in "£–—‘":
            count += after.islower() if char == "£" else before.isalpha() and (char == "‘" or after.islower())
        elif char != "\xa0" and not char.islower():
            count += before.isalpha() and after.isalpha()
    return count
