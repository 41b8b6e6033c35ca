"""A simulated school to look at. Only `dealer-trainer demo` makes one, in a folder of its own."""
