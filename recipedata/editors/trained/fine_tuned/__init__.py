"""The papers' baselines: pretrained language models, fine-tuned by the loop that trains SHARE.

`forms` says what each one reads and writes, `network` gives the loss, and `decoding` writes an
answer, which `pplm` may steer. `editor` makes an `Editor` of them.
"""
