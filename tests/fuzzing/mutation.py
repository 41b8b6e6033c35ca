"""Damaging a valid input: its bytes, its tokens or its structure."""

import re

WORDS = [
    *("0", "-1", "1", "2", "7", "9", "2.5", "0.0001", "1,500", "1e3", "1e999999", "1e-999999", "inf", "nan", "-0.0"),
    *("999999999999", "9" * 19, "9" * 400, "9" * 5000, "0x" + "f" * 5000, "²", "٣", "true", "none", "null"),
    *("", " ", "\n", "\r", "\t", "\0", "\x7f", "\ufeff", "\u202e", "\u0301", "\ud800", "\\ud800", "\\u0000", "İß😀"),
    *('"', "'", ",", ";", "=", "#", "[", "]", "{}", "[]", ".", "..", "/", "%s", "%(x)s", "{{7*7}}", "<b>", "=1+1"),
    *("??", "As", "p0", "p9", "sm", "db", "razz", "stud5", "2999-12-31T23:59-23:59", "0001-01-01", "x" * 300),
    *("a." * 1500 + "a", "[" * 400 + "]" * 400, "\u0301\u0316" * 2000),
]
VALUES = [None, True, False, 0, -1, 1, 2, 9, 10**30, 1.0, 0.5, float("inf"), float("nan"), [], {}, [[]], [0], {"a": 1}]


def mutate_text(text, rng):
    tokens = re.findall(r"\w+|\W", text) or [""]
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        at = rng.randrange(len(tokens))
        # A token of the same length often plays the same part, so the input stays valid enough to get far.
        alike = rng.choice([token for token in tokens if len(token) == len(tokens[at])])
        word = rng.choice(WORDS)
        tokens[at] = rng.choice((alike, alike, word, word, tokens[at] + word, tokens[at][:20] * 40, ""))
    return "".join(tokens)


def mutate_bytes(data, rng):
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice((0, 1, 1, 4, 50, len(data)))
    piece = data[start:end]
    return data[:start] + rng.choice((b"", rng.randbytes(len(piece[:50]) or 1), piece * 2, piece[::-1])) + data[end:]


def mutate_file(text, rng):
    """As it might be saved, with one of the two kinds of damage."""
    encoding = rng.choice(["utf-8"] * 8 + ["utf-8-sig", "utf-16", "cp1252"])
    if rng.random() < 0.25:
        return mutate_bytes(text.encode(encoding, "replace"), rng)
    return mutate_text(text, rng).encode(encoding, "replace")


def mutate_tree(node, rng):
    """A copy of nested lists and dicts, with one change."""
    if isinstance(node, dict | list) and node and rng.random() < 0.95:
        copy, keys = node.copy(), list(node) if isinstance(node, dict) else range(len(node))
        key, other, dice = rng.choice(keys), rng.choice(keys), rng.random()
        if dice < 0.07:
            del copy[key]
        elif dice < 0.14:
            copy[key], copy[other] = node[other], node[key]
        elif dice < 0.25 and isinstance(node, list):
            copy[key:] = rng.choice(([], [node[other], *node[key:]]))
        else:
            copy[key] = mutate_tree(node[key], rng)
        return copy
    if isinstance(node, str) and rng.random() < 0.6:
        return mutate_text(node, rng)
    if isinstance(node, int) and rng.random() < 0.4:
        return rng.choice((node + 1, node - 1, node // 2, float(node), rng.randrange(9)))
    return rng.choice(rng.choice((VALUES, WORDS)))
