"""The settings of `howto/params.yaml`, typed. That file holds their defaults."""

from typing import ClassVar

from recipedata.engine.settings import Ingest, PipelineSettings, Positive, Section, Share


class Resources(Section):
    parser: str | None
    wordnet: str | None


class Vectors(Section):
    dimensions: Positive
    min_count: Positive


class Clusters(Section):
    min_name_similarity: Share
    min_similarity: Share


class HowToSettings(PipelineSettings):
    PATHS: ClassVar = {"language": True}

    language: Resources
    ingest: Ingest
    vectors: Vectors
    clusters: Clusters
