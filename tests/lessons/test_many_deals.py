"""The whole path, dealt on many seeds. Dealing is most of the cost, so each deal serves every check."""

from itertools import product

import pytest

from tests.catalogue import COMPLETE_LANGUAGES
from tests.lessons.test_examples import BOOKS, HOUSES, ROOMS, check_every_step
from tests.lessons.test_words import used_too_soon

# Most steps are dealt alike under every book, so only the default book takes the further seeds.
DEALS = [
    *product(BOOKS, range(1, 7)),
    *product(sorted(ROOMS.keys() - BOOKS), range(1, 4)),
    *product(["roberts"], [0, *range(7, 13)]),
]


@pytest.mark.slow
@pytest.mark.parametrize(("book", "seed"), DEALS)
def test_every_step_shows_what_it_says_and_uses_no_term_too_soon(book, seed):
    check_every_step(ROOMS[book], [seed])
    if book not in HOUSES:
        for language in COMPLETE_LANGUAGES:
            assert used_too_soon(ROOMS[book], language, [seed])[0] == [], language
