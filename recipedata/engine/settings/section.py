"""The base of every group of settings, which refuses a key that it does not have."""

from pydantic import BaseModel, ConfigDict, model_validator

from recipedata.errors import suggest


class Section(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: object) -> object:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"there is no setting {suggest(key, cls.model_fields)}")
        return given
