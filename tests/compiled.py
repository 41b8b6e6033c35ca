"""What every test's new app would otherwise compile afresh, which would take most of the test's time."""

from typing import ClassVar

from jinja2 import BytecodeCache
from werkzeug.routing import Rule


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


class CompiledRule(Rule):
    compiled: ClassVar = {}

    def compile(self):
        key = (self.rule, repr(self.defaults))
        if key not in self.compiled:
            super().compile()
            self.compiled[key] = self
            return
        first = self.compiled[key]
        for name in ("arguments", "_parts", "_trace", "_converters", "_build", "_build_unknown"):
            setattr(self, name, getattr(first, name))


class CompiledStatements(dict):
    """SQLAlchemy's key starts with the engine's own dialect, where the dialect's name will do."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((key[0].name, *key[1:]), statement)


STATEMENTS = CompiledStatements()
