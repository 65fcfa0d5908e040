"""python -m footnote verify BUNDLE --keys JWKS_FILE"""

import argparse
import dataclasses
import io
import json
import re
import sys
from collections.abc import Sequence

from pydantic.alias_generators import to_camel

from .evidence import InvalidBundle, VerifiedBundle, verify

# A bundle's names and text must not move the cursor or reorder what a terminal shows.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m footnote")
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser("verify", help="check an evidence bundle, with no server")
    command.add_argument("bundle", help="the zip file")
    command.add_argument("--keys", required=True, metavar="JWKS_FILE", help="the trusted keys")
    command.add_argument("--json", action="store_true", help="print the verdict as JSON")
    args = parser.parse_args(argv)

    try:
        bundle = verify(args.bundle, args.keys)
    except InvalidBundle as fault:
        if args.json:
            print(json.dumps({"valid": False, "reason": fault.reason, "fault": fault.message}))
        else:
            _complain(f"The bundle does not hold. {fault} ({fault.reason})")
        return 1
    except OSError as error:
        _complain(f"Cannot read {error.filename}: {error.strerror}.")
        return 1
    except ValueError:
        _complain(f"{args.keys} is not a key set. Get one from /.well-known/jwks.json.")
        return 1

    if args.json:
        fields = {to_camel(name): value for name, value in dataclasses.asdict(bundle).items()}
        print(json.dumps({"valid": True, **fields}))
    else:
        print(_printable(_summary(bundle)))
    return 0


def _summary(bundle: VerifiedBundle) -> str:
    return (
        "The bundle holds.\n\n"
        f"Task: {bundle.task_id} ({bundle.status})\n"
        f"Signed by: {bundle.key_id}\n"
        f"Quotes checked: {bundle.citations}\n"
        f"Question: {_indented(bundle.question)}\n"
        f"Answer: {_indented(bundle.answer or '(none)')}"
    )


def _indented(text: str) -> str:
    """Anyone may ask a question, and a line of it must not pass for the signed answer."""
    return "\n  ".join(text.splitlines())


def _complain(message: str) -> None:
    print(_printable(message).replace("\n", " "), file=sys.stderr)


def _printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


if __name__ == "__main__":
    # A console that lacks a character of the answer must not turn a valid bundle into a crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(main())
