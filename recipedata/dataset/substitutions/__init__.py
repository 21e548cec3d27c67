"""Makes the `substitutions` config from the written substitutes and the pairs."""
