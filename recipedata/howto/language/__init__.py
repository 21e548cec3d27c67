"""The parser, WordNet and the closed classes of words. Only this needs the extra `howto`."""
