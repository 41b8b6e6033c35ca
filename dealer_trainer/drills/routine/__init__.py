"""The dealer's routine: the points of procedure that can be asked about, a module for each kind."""
