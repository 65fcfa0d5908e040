"""Runs the verifier's parts on inputs from test/full/verifiers-agree.full-spec.ts."""

import json
import sys

from footnote.evidence.bag import Bag
from footnote.evidence.hashing import canonical_json, sha256
from footnote.evidence.markdown import says_just_the_claims
from footnote.evidence.payload import Citation, Claim, read_json
from footnote.evidence.report import check_quote


def canonical_hex(text):
    return canonical_json(read_json(Bag({"value": text.encode()}), "value", object)).hex()


def quote_hash(document, fields):
    citation = Citation.model_validate(fields)
    check_quote(citation, Bag({"document": document.encode()}).text("document"))
    return sha256(document[citation.start_offset : citation.end_offset])


def says_only(markdown, claims):
    return says_just_the_claims(markdown, [Claim.model_validate(claim) for claim in claims])


if __name__ == "__main__":
    function = globals()[sys.argv[1]]
    json.dump([function(*arguments) for arguments in json.load(sys.stdin)], sys.stdout)
