"""HowToKB (Chu, Tandon and Weikum, 2017): a knowledge base of tasks, from instructions.

    articles → extraction → frames → vectors, similarity → clustering → senses, expansion

Only `parser` and `download` need the extra `howto`, and they import it late.
"""
