"""How Python writes the use of each special method."""

_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
ARITHMETIC = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
    "matmul": "@",
    "and": "&",
    "or": "|",
    "xor": "^",
}
# `{0}` and `{1}` are the method's arguments, and `{all}` any number of them.
OPERATORS = {
    **{
        f"__{name}__": f"{name}({{self}})"
        for name in ["len", "str", "repr", "bool", "iter", "next", "reversed", "abs", "int", "float"]
    },
    **{f"__{name}__": f"{{self}} {symbol} {{0}}" for name, symbol in (_COMPARISONS | ARITHMETIC).items()},
    **{f"__r{name}__": f"{{0}} {symbol} {{self}}" for name, symbol in ARITHMETIC.items()},
    "__neg__": "-{self}",
    "__contains__": "{0} in {self}",
    "__getitem__": "{self}[{0}]",
    "__setitem__": "{self}[{0}] = {1}",
    "__delitem__": "del {self}[{0}]",
    "__call__": "{self}({all})",
}
