"""Whole hands, dealt in the box: what each is marked on, how it plays out, and the dealer's moves in it.

A whole hand is a legal hand and a list of ordinary questions. An error is laid over it and put right, so the engine
never sees one. A misdeal is shown with cards of its own, and the hand is the deal that follows.

- The browser gets one stretch, and reports the moment at which the trainee acted, so latency costs them nothing.
- A stretch with an error ends one action after it at most. So do those with an oddity or a player who thinks, so its
  end is no clue. The page asks to go on after every stretch alike, and the server decides whether play does.
- A move carries the `turn` of its page. One that is stale or sent twice changes nothing, so it needs no receipt.
- A slip where no question stands, such as a false stop, gets a question made for it, in a slot past the run's length.
- A wrong tap is marked as the answer that it comes to. Its slot's `conduct` keeps what was really done.
"""
