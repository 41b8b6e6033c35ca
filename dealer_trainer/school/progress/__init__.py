"""Finding each trainee's weak spots: what is remembered of them, what to deal next, and when they are ready.

The learner has an FSRS card for each skill and trap, a level for each skill, and how likely each misconception is. A
trap that `turns_on` a rule is kept under that rule, not under a book. The learner, the rule of ready, the coach and
the plan's layout touch no database, so `tests/simulated.py` can run them.
"""
