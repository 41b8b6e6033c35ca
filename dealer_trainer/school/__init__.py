"""Everything that is stored, a package a feature. No function here commits: see `storage.transactions`."""
