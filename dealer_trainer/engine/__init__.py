"""The rules of stud: immutable, in whole chips, with no I/O and no display text."""
