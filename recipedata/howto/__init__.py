"""HowToKB (Chu, Tandon and Weikum, 2017): a knowledge base of tasks, from instructions.

    reading → extraction → frames → vectors → clustering → knowledge

Each module and package here is hashed on its own, so a change reruns only the stages that use it.
"""
