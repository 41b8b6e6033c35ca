"""The path and its lessons, the rules of each game, the glossary, and choosing a rulebook."""
