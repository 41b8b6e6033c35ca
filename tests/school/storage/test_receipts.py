from dealer_trainer.school.storage import receipts
from dealer_trainer.school.storage.receipts import Receipt
from tests.builders import committed

SAVED = Receipt("/class", ["Saved."], None)


def test_a_key_that_starts_with_two_zeros_clears_away_the_receipts_over_a_day_old(db, later):
    for key, hours in (("aa", 2), ("bb", 23)):
        committed(db, receipts.keep, key, SAVED)
        later(hours=hours)
    committed(db, receipts.keep, "0c", SAVED)
    assert receipts.find(db, "aa") == SAVED
    committed(db, receipts.keep, "00", SAVED)
    assert [receipts.find(db, key) for key in ("aa", "bb", "0c", "00")] == [None, SAVED, SAVED, SAVED]
