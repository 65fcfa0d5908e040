"""Whether a report's Markdown says just what its claims do."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from .payload import Citation, Claim

_IGNORED = re.compile(r"[\s\ufeff`]")
_SEPARATORS = (":", "：", ";", "|")
_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
_LABEL = re.compile(r"[0-9]+|…")
_LANGUAGE = re.compile(r"[\w+#-]{0,24}", re.ASCII)
_BAR = re.compile(r"\\.|(\|)")
_ENDS_A_LINK = re.compile(r"[\s\ufeff<>\\`\x00-\x1f\x7f-\x9f]")
_ENTITY = re.compile(r"(&#?\w+);", re.ASCII)
_MAX_NESTING = 100
_CONTAINERS = ("root", "bullet_list", "ordered_list", "list_item", "blockquote", "hr")


class _Marker(NamedTuple):
    label: str
    url: str | None


class _ForeignMarkup(Exception):
    """Something that an answer never holds, such as HTML, an image or emphasis."""


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("commonmark", {"maxNesting": _MAX_NESTING, "inline_definitions": True})
        # Escapes stay tokens of their own, which tells a document's "[1]" from a marker.
        self.enable(["table", "strikethrough"]).disable("text_join")

    def normalizeLink(self, url: str) -> str:
        return url


def says_just_the_claims(markdown: str, claims: list[Claim]) -> bool:
    lines = re.split(r"\r\n?|\n", markdown)
    try:
        tokens = _Parser().parse(markdown)
        # The parser drops, without a word, whatever is nested deeper than its limit.
        if any(token.level + token.nesting >= _MAX_NESTING for token in tokens):
            return False
        pieces = deque(filter(None, _pieces(SyntaxTreeNode(tokens), lines)))
    except (_ForeignMarkup, RecursionError):
        return False
    numbers: dict[tuple[object, ...], int] = {}
    for claim in claims:
        if not _take_text(pieces, claim):
            return False
        for cited in claim.citations:
            number = numbers.setdefault(_span(cited), len(numbers) + 1)
            if not pieces or pieces.popleft() != _Marker(str(number), _link(cited)):
                return False
    return not pieces


def _take_text(pieces: deque[str | _Marker], claim: Claim) -> bool:
    """Takes the pieces up to the next source's marker, and says whether they spell the claim."""
    text, at = _squeezed(claim.text), 0
    while pieces:
        piece = pieces[0]
        if isinstance(piece, str):
            while not text.startswith(piece, at):
                if not text.startswith(_SEPARATORS, at):
                    return False
                at += 1
            at += len(piece)
        elif piece.label != "…":
            break
        elif piece.url not in map(_link, claim.citations):
            return False
        pieces.popleft()
    return all(character in _SEPARATORS for character in text[at:])


def _span(it: Citation) -> tuple[object, ...]:
    return it.scope, it.document_id, it.document_version, it.start_offset, it.end_offset


def _link(citation: Citation) -> str | None:
    if not citation.url or not re.match(r"https?://.", citation.url, re.IGNORECASE):
        return None
    return _ENDS_A_LINK.sub(lambda found: quote(found[0]), _ENTITY.sub(r"\1%3B", citation.url))


def _pieces(node: SyntaxTreeNode, lines: list[str]) -> Iterator[str | _Marker]:
    if node.type in _CONTAINERS:
        for child in node.children:
            yield from _pieces(child, lines)
    elif node.type == "paragraph" or (node.type == "heading" and node.markup == "####"):
        yield from _inline_pieces(node)
    elif node.type == "fence" and _LANGUAGE.fullmatch(node.info.strip()):
        yield _squeezed(node.content)
    elif node.type == "table":
        yield from _table_pieces(node, lines)
    else:
        raise _ForeignMarkup


def _table_pieces(table: SyntaxTreeNode, lines: list[str]) -> Iterator[str | _Marker]:
    rows = [node for node in table.walk() if node.type == "tr"]
    # The parser drops the cells of a row that has too many, so they are counted in the source.
    if any(
        row.map and _BAR.findall(lines[row.map[0]]).count("|") > len(row.children) + 1
        for row in rows
    ):
        raise _ForeignMarkup
    names, *body = ([list(_inline_pieces(cell)) for cell in row.children] for row in rows)
    for cells in body:
        for name, cell in zip(names, cells, strict=True):
            if cell:
                yield from name + cell
    for column, name in enumerate(names):
        if not any(cells[column] for cells in body):
            yield from name


def _inline_pieces(block: SyntaxTreeNode) -> Iterator[str | _Marker]:
    for is_text, nodes in groupby(block.children[0].children, key=_is_text):
        if is_text:
            yield from _text_pieces(nodes)
        else:
            yield from map(_code_or_link, nodes)


def _is_text(node: SyntaxTreeNode) -> bool:
    return node.type in ("text", "softbreak") or node.info == "escape"


def _text_pieces(nodes: Iterator[SyntaxTreeNode]) -> Iterator[str | _Marker]:
    text = ""
    for node in nodes:
        before, *rest = _BRACKETS.split(node.content)
        text += before
        for label, after in zip(rest[::2], rest[1::2], strict=True):
            yield from (_squeezed(text), _marker(label, None))
            text = after
    yield _squeezed(text)


def _code_or_link(node: SyntaxTreeNode) -> str | _Marker:
    if node.type == "code_inline":
        return _squeezed(node.content)
    if node.type == "link" and list(node.attrs) == ["href"] and all(map(_is_text, node.children)):
        label = _BRACKETS.fullmatch("".join(child.content for child in node.children))
        if label:
            return _marker(label[1], str(node.attrs["href"]))
    raise _ForeignMarkup


def _marker(label: str, url: str | None) -> _Marker:
    if not _LABEL.fullmatch(label):
        raise _ForeignMarkup
    return _Marker(label, url)


def _squeezed(text: str) -> str:
    return _IGNORED.sub("", text)
