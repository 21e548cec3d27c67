"""Trains a model with TRL's GRPO, with the edit score as its reward.

recipedata export release/web --task requests --to prompts
python examples/trl_grpo.py --output_dir grpo --max_completion_length 1024

It takes every option of `GRPOConfig`.
"""

from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer, TrlParser

from recipedata import reward

(config,) = TrlParser([GRPOConfig]).parse_args_and_config()
trainer = GRPOTrainer(
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    reward_funcs=reward,
    args=config,
    train_dataset=load_dataset("prompts", split="train"),
)
trainer.train()
trainer.save_model()
