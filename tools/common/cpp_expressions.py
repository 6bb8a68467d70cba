"""Parses expressions of C++."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

TOKEN = re.compile(
    r"""//.*|"(?:\\.|[^"\\])*"|\d(?:[eEp][+-]|[\w.])*|\w+(?:::\w+)*|->|<<|>>|&&|\|\||[<>=!]=|\S"""
)
BINARY = ["||", "&&", "^", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {symbol: level for level, group in enumerate(BINARY) for symbol in group.split()}
CLOSING = {"(": ")", "{": "}", "[": "]"}


@dataclass(frozen=True)
class Node:
    """An expression. Its operator is a symbol, or for a call the function's name."""

    kind: str
    start: int
    end: int
    operator: str = ""
    operands: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


class Parser:
    """Parses one expression, in as much of C++ as the tracer uses."""

    def __init__(self, tokens: Sequence[re.Match[str]], index: int) -> None:
        self.tokens, self.index = tokens, index

    def peek(self) -> str:
        return self.tokens[self.index][0]

    def take(self, expected: str | None = None) -> re.Match[str]:
        token = self.tokens[self.index]
        if expected not in (None, token[0]):
            line = token.string.count("\n", 0, token.start()) + 1
            raise SyntaxError(f"line {line}: expected {expected}, not {token[0]}")
        self.index += 1
        return token

    def expression(self) -> Node:
        condition = self.binary(0)
        if self.peek() != "?":
            return condition
        self.take()
        then = self.expression()
        self.take(":")
        otherwise = self.expression()
        return Node("choice", condition.start, otherwise.end, "?", (condition, then, otherwise))

    def binary(self, level: int) -> Node:
        left = self.unary()
        while PRECEDENCE.get(symbol := self.peek(), -1) >= level:
            self.take()
            right = self.binary(PRECEDENCE[symbol] + 1)
            left = Node("binary", left.start, right.end, symbol, (left, right))
        return left

    def unary(self) -> Node:
        token = self.take()
        start = token.start()
        if token[0] in ("-", "!", "*", "&"):
            operand = self.unary()
            return Node("unary", start, operand.end, token[0], (operand,))
        if token[0] in CLOSING:
            operands, end = self.list_until(CLOSING[token[0]])
            node = Node("group", start, end, token[0], operands)
        else:
            node = Node("atom", start, token.end())
        while self.peek() in (".", "->", *CLOSING):
            symbol = self.take()[0]
            if symbol in CLOSING:
                operands, end = self.list_until(CLOSING[symbol])
                kind = "call" if symbol == "(" and node.kind == "atom" else "other"
                node = Node(kind, start, end, token.string[start : node.end], operands)
            else:
                node = Node("other", start, self.take().end(), symbol, (node,))
        return node

    def list_until(self, closing: str) -> tuple[tuple[Node, ...], int]:
        items: list[Node] = []
        while self.peek() != closing:
            if items:
                self.take(",")
            items.append(self.expression())
        return tuple(items), self.take().end()
