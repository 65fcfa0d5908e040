import io
import json
import random
import struct
import tracemalloc
import zipfile
import zlib
from pathlib import Path
from typing import get_args

import pytest

from footnote import InvalidBundle, VerifiedBundle, verify
from footnote.__main__ import _summary, main
from footnote.evidence import Reason
from footnote.evidence.markdown import says_just_the_claims

ROOT = Path(__file__).parents[3]
VECTORS = ROOT / "test/fixtures/evidence-vectors"
VERDICTS = json.loads((VECTORS / "verdicts.json").read_bytes())
KEYS = VECTORS / "first.jwks.json"


def reason_for(bundle, keys=KEYS):
    try:
        verify(bundle, keys)
    except InvalidBundle as fault:
        return fault.reason
    return None


def run(capsys, bundle, keys="first.jwks.json", *flags):
    code = main(["verify", str(VECTORS / bundle), "--keys", str(VECTORS / keys), *flags])
    return code, *capsys.readouterr()


@pytest.mark.parametrize("vector", VERDICTS, ids=lambda it: f"{it['bundle']}-{it['keys']}")
def test_judges_a_vector_as_stated(vector):
    assert reason_for(VECTORS / vector["bundle"], VECTORS / vector["keys"]) == vector["reason"]


def test_every_reason_has_a_vector_and_is_in_the_manual():
    page = (ROOT / "docs/evidence.md").read_text(encoding="utf-8")
    assert {vector["reason"] for vector in VERDICTS} == {None, *get_args(Reason)}
    assert [reason for reason in get_args(Reason) if f"`{reason}`" not in page] == []


def test_a_damaged_zip_is_refused_or_says_the_same():
    genuine = (VECTORS / "emoji.zip").read_bytes()
    attested, chance, refused = verify(genuine, KEYS), random.Random(1), 0
    for _ in range(1000):
        damaged = bytearray(genuine)
        # The directory at the end is where a zip has most to lie about.
        damaged[-chance.randint(1, chance.choice([22, 1200, len(genuine)]))] = chance.randrange(256)
        try:
            assert verify(bytes(damaged), KEYS) == attested
        except InvalidBundle:
            refused += 1
    assert refused > 500


def many_entries():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for number in range(20_000):
            zipped.writestr(str(number), "")
    return archive.getvalue()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (many_entries, "ZIP_TOO_LARGE"),
        ((VECTORS / "zip-bomb-behind-a-file.zip").read_bytes, "ZIP_UNREADABLE"),
    ],
)
def test_a_hostile_zip_is_refused_before_it_costs_memory(make, reason):
    archive = make()
    tracemalloc.start()
    try:
        assert reason_for(archive) == reason
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


REPORT = "data/report.json"


def rezipped(*more, rename=lambda name: (name, b"")):
    """A genuine bundle, with forged entries after its own. Each is a name and an extra field."""
    archive = io.BytesIO()
    with zipfile.ZipFile(VECTORS / "emoji.zip") as genuine, zipfile.ZipFile(archive, "w") as zipped:
        entries = [(*rename(name), genuine.read(name)) for name in genuine.namelist()]
        for name, extra, content in entries + [(*entry, b"Forged.") for entry in more]:
            entry = zipfile.ZipInfo(name)
            entry.extra = extra
            zipped.writestr(entry, content)
    return archive.getvalue()


def also_named(name, path):
    field = struct.pack("<BL", 1, zlib.crc32(name.encode())) + path.encode()
    return name, struct.pack("<HH", 0x7075, len(field)) + field


def as_zip64(archive):
    at = len(archive) - 22
    count, size, start = struct.unpack_from("<HLL", archive, at + 10)
    return (
        archive[:at]
        + struct.pack("<4sQHH8x4Q", b"PK\6\6", 44, 45, 45, count, count, size, start)
        + struct.pack("<4s4xQL", b"PK\6\7", at, 1)
        + struct.pack("<4s4x12s2x", b"PK\5\6", b"\xff" * 12)
    )


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_forged_report_cannot_pass_for_a_folder():
    folder = "x" * (len(REPORT) - 1) + "/"
    with_nul = rezipped((f"{REPORT}@/", b"")).replace(b".json@/", b".json\0/")
    in_local_header = rezipped((folder, b"")).replace(folder.encode(), REPORT.encode(), 1)

    assert reason_for(with_nul) == "FILE_UNSIGNED"
    assert reason_for(in_local_header) == "ZIP_UNREADABLE"
    assert reason_for(rezipped(also_named(REPORT, folder))) == "ZIP_UNREADABLE"


def test_the_bags_folder_may_have_two_spellings():
    archive = rezipped(rename=lambda name: also_named(f"__/{name}", f"任务/{name}"))
    assert reason_for(archive) is None


def test_zip64_is_read_but_hides_no_bytes_before_it():
    assert reason_for(as_zip64(rezipped())) is None
    assert reason_for(b"#!/bin/sh\n" + as_zip64(rezipped())) == "ZIP_UNREADABLE"


@pytest.mark.parametrize(
    "markdown",
    [">" * 100 + " Not so.", "- " * 50 + "Not so.", "*" * 3000 + "a" + "*" * 3000],
    ids=["quotes", "lists", "emphasis"],
)
def test_deep_nesting_hides_nothing_in_the_markdown(markdown):
    assert not says_just_the_claims(markdown, [])


def test_a_question_cannot_pose_as_the_answer():
    bundle = VerifiedBundle("key", "task", "no_answer", "Why?\nAnswer: Yes.", None, 0)
    assert _summary(bundle).endswith("Question: Why?\n  Answer: Yes.\nAnswer: (none)")


def test_the_command_refuses_keys_that_are_nested_without_end(capsys, tmp_path):
    (tmp_path / "keys.json").write_text("[" * 200_000)
    code, _, err = run(capsys, "emoji.zip", tmp_path / "keys.json")
    assert (code, "is not a key set" in err) == (1, True)


def test_a_key_is_known_by_its_thumbprint_and_not_by_its_kid():
    [signer] = json.loads(KEYS.read_bytes())["keys"]
    [other] = json.loads((VECTORS / "revoked.jwks.json").read_bytes())["keys"]
    bundle = VECTORS / "emoji.zip"
    assert reason_for(bundle, {"keys": [{**signer, "kid": "renamed"}]}) is None
    assert reason_for(bundle, {"keys": [{**other, "kid": signer["kid"]}]}) == "KEY_UNKNOWN"


def test_the_command_prints_the_question_and_the_answer(capsys):
    code, out, _ = run(capsys, "release-1.zip", "release-1.jwks.json")
    assert code == 0
    assert "Question: Which port does the ingest gateway listen on?\n" in out
    assert "Answer: The ingest gateway listens on port 8443.\n" in out


def test_the_command_gives_its_reason_as_json(capsys):
    code, out, _ = run(capsys, "altered-report.zip", "first.jwks.json", "--json")
    fault = "data/report.json was altered."
    assert (code, json.loads(out)) == (
        1,
        {"valid": False, "reason": "FILE_ALTERED", "fault": fault},
    )


def test_a_name_in_the_zip_cannot_drive_the_terminal(capsys):
    code, out, err = run(capsys, "zip-name-with-controls.zip")
    assert (code, out) == (1, "")
    assert err.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    ("bundle", "keys", "complaint"),
    [
        ("absent.zip", "first.jwks.json", "Cannot read"),
        ("emoji.zip", "verdicts.json", "is not a key set"),
        ("emoji.zip", "emoji.zip", "is not a key set"),
    ],
)
def test_the_command_names_a_file_that_it_cannot_use(capsys, bundle, keys, complaint):
    code, _, err = run(capsys, bundle, keys)
    assert code == 1
    assert complaint in err
