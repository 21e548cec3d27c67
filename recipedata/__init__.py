"""Build, validate, version and publish the datasets behind recipe editing."""
