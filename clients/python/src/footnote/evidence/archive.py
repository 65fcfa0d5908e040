"""Reads the files of a bag out of a zip that nobody vouches for. Nothing is written to disk."""

import copy
import io
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator

from .bag import DECLARATION
from .fault import InvalidBundle, require

MAX_ENTRIES = 1000
MAX_UNPACKED_BYTES = 256 * 1024 * 1024
MAX_ZIP_BYTES = MAX_UNPACKED_BYTES + 1024 * 1024

# Other tools cut a name at a NUL, so that "report.json\0/" is a file to them.
_NO_CONTENT = re.compile(r"[^\0]*/|__MACOSX/(.*/)?\._[^/]*")
_LEAVES_THE_BAG = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|\Z)")
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075
_END_RECORD = struct.Struct("<10xH4xLH")
_ZIP64_END = struct.Struct("<32xQ8xQ8xQ4x")
_ZIP64_LOCATOR = b"PK\x06\x07"
_LOCAL_HEADER = struct.Struct("<4s22xHH")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    ValueError,
    OverflowError,
    NotImplementedError,
)


def read_bag(archive: bytes) -> dict[str, bytes]:
    """The bag's files, by their paths from its root."""
    require(len(archive) <= MAX_ZIP_BYTES, "ZIP_TOO_LARGE", "The zip is larger than 257 MiB.")
    try:
        with _BoundedZip(io.BytesIO(archive)) as zipped:
            _check_end_record(archive, zipped)
            entries = _files(zipped)
            for entry in zipped.infolist():
                _check_one_name(archive, entry)
            files = {name: _read(zipped, entry) for name, entry in entries.items()}
    except _DAMAGE as error:
        raise InvalidBundle("ZIP_UNREADABLE", f"It cannot be read as a zip ({error}).") from error
    return _from_root(files)


class _BoundedEntries(list[zipfile.ZipInfo]):
    def append(self, entry: zipfile.ZipInfo) -> None:
        require(len(self) < MAX_ENTRIES, "ZIP_TOO_LARGE", "The zip has more than 1,000 entries.")
        super().append(entry)


class _BoundedZip(zipfile.ZipFile):
    """Stops at the entry that is one too many. ZipFile would first list millions of them."""

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, _BoundedEntries() if name == "filelist" else value)


def _check_end_record(archive: bytes, zipped: zipfile.ZipFile) -> None:
    """ZipFile finds a zip among other bytes, where another tool might find another one."""
    at = archive.rfind(b"PK\x05\x06")
    count, start, comment = _END_RECORD.unpack_from(archive, at)
    directory = (len(zipped.infolist()), zipped.start_dir)
    if at >= _ZIP64_END.size and archive.startswith(_ZIP64_LOCATOR, at - 20):
        # Zip64 may put the largest value here, and has the true one in a record of its own.
        record = at - _ZIP64_END.size
        described = (
            _ZIP64_END.unpack_from(archive, record) == (*directory, record)
            and count in (directory[0], 0xFFFF)
            and start in (directory[1], 0xFFFFFFFF)
        )
    else:
        described = (count, start) == directory
    require(
        described and at + _END_RECORD.size + comment == len(archive),
        "ZIP_UNREADABLE",
        "The file holds more than the zip that it describes.",
    )


def _files(zipped: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    unpacked = sum(entry.file_size for entry in zipped.infolist())
    require(unpacked <= MAX_UNPACKED_BYTES, "ZIP_TOO_LARGE", "The zip unpacks to over 256 MiB.")
    files: dict[str, zipfile.ZipInfo] = {}
    for entry in zipped.infolist():
        name = _name(entry).replace("\\", "/")
        require(not _LEAVES_THE_BAG.search(name), "ZIP_UNSAFE", f"{name} leaves the bag.")
        if _NO_CONTENT.fullmatch(name):
            continue
        name = name.removeprefix("./")
        require(not stat.S_ISLNK(entry.external_attr >> 16), "ZIP_UNSAFE", f"{name} is a link.")
        require(name not in files, "ZIP_UNSAFE", f"{name} is in the zip twice.")
        files[name] = entry
    return files


def _name(entry: zipfile.ZipInfo) -> str:
    """As `unzip` has it. `entry.filename` is cut at a NUL, and ignores this field before 3.12."""
    return next((path.decode() for path in _unicode_paths(entry.extra)), entry.orig_filename)


def _unicode_paths(extra: bytes) -> Iterator[bytes]:
    at = 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        if kind == _UNICODE_PATH:
            yield extra[at + 9 : at + 4 + size]
        at += 4 + size


def _check_one_name(archive: bytes, entry: zipfile.ZipInfo) -> None:
    """Tools differ in which of an entry's names they use, so a folder here may be a file there."""
    name = entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF8_NAME else "cp437")
    magic, name_size, extra_size = _LOCAL_HEADER.unpack_from(archive, entry.header_offset)
    name_at = entry.header_offset + _LOCAL_HEADER.size
    extra_at = name_at + name_size
    local_extra = archive[extra_at : extra_at + extra_size]
    paths = [*_unicode_paths(entry.extra), *_unicode_paths(local_extra)]
    require(
        (magic, archive[name_at:extra_at]) == (b"PK\x03\x04", name)
        # The bag's own names are ASCII, but its folder's may be spelt in a code page too.
        and all(_below_first_folder(path) == _below_first_folder(name) for path in paths),
        "ZIP_UNREADABLE",
        f"{entry.orig_filename} has two names in the zip.",
    )


def _below_first_folder(name: bytes) -> bytes:
    return name[max(0, name.find(b"/")) :]


def _read(zipped: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # ZipFile bounds the output of these two methods only, so a bzip2 bomb would fill the memory.
    require(
        entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        and not entry.flag_bits & _ENCRYPTED,
        "ZIP_UNREADABLE",
        f"{entry.filename} is encrypted, or is neither stored nor deflated.",
    )
    # ZipFile quietly drops what lies beyond the declared size. One more byte shows if any does.
    longer = copy.copy(entry)
    longer.file_size += 1
    with zipped.open(longer) as file:
        content = file.read(longer.file_size)
    require(
        len(content) == entry.file_size,
        "ZIP_UNREADABLE",
        f"{entry.filename} does not have the size that it declares.",
    )
    return content


def _from_root(files: dict[str, bytes]) -> dict[str, bytes]:
    declaration = next((name for name in files if name.endswith(f"/{DECLARATION}")), "")
    root = declaration.removesuffix(DECLARATION)
    if all(name.startswith(root) for name in files):
        return {name.removeprefix(root): content for name, content in files.items()}
    return files
