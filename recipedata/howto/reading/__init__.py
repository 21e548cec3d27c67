"""wikiHow's layouts and any recipe corpus, as articles and their headings."""
