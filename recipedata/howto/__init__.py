"""HowToKB (Chu, Tandon and Weikum, 2017): a knowledge base of tasks, from instructions.

reading → extraction → frames → vectors → clustering → knowledge
"""
