"""The typed settings of the recipes' `params.yaml`."""
