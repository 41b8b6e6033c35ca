"""Finding each trainee's weak spots: what is remembered of them, what to deal next, and when they are ready."""
