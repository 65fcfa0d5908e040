"""What the generated models have in common."""

import re

from pydantic import BaseModel, ConfigDict


def _wire_name(name: str) -> str:
    return re.sub(r"_(.?)", lambda found: found[1].upper(), name)


class _Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=_wire_name,
        populate_by_name=True,
        protected_namespaces=(),
        # Most programs use a few of the models, and building them all would slow every import.
        defer_build=True,
        # An input may hold a source's credentials.
        hide_input_in_errors=True,
    )


class Reply(_Model):
    """Keeps the fields that a later release adds, in `model_extra`."""

    model_config = ConfigDict(extra="allow")


class Input(_Model):
    """Only the fields that are set are sent."""

    model_config = ConfigDict(extra="forbid")
