"""Live rounds: the projector, and the phones that answer it."""
