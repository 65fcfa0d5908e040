import json
from pathlib import Path

import pytest
from pydantic import ValidationError

from footnote import models

SCHEMAS = json.loads((Path(__file__).parents[3] / "openapi.json").read_bytes())["components"][
    "schemas"
]


def test_every_model_has_the_fields_of_its_schema():
    for name, schema in SCHEMAS.items():
        built = getattr(models, name).model_json_schema()
        assert (name, list(built["properties"]), set(built.get("required", ()))) == (
            name,
            list(schema["properties"]),
            set(schema.get("required", ())),
        )


def test_a_reply_may_have_values_and_fields_from_a_later_release():
    fields = {"taskId": "t", "version": 1, "type": "task.paused", "status": "paused", "stage": "z"}
    event = models.TaskEvent.model_validate({**fields, "pausedBy": "me"})
    assert (event.status, event.model_extra) == ("paused", {"pausedBy": "me"})


def test_an_input_refuses_a_misspelt_field_without_showing_its_value():
    with pytest.raises(ValidationError, match="tokn") as refused:
        models.SourceCredentialsInput(tokn="hunter2")
    assert "hunter2" not in str(refused.value)
