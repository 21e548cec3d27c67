# recipedata export release/web --task requests --to prompts
# lm_eval --model hf --model_args pretrained=HuggingFaceTB/SmolLM2-135M-Instruct \
#     --include_path examples/lm_eval --tasks recipe_edit --apply_chat_template --limit 3
task: recipe_edit
dataset_path: json
dataset_kwargs:
  data_files:
    test: prompts/test.jsonl
test_split: test
output_type: generate_until
doc_to_text: "{{ prompt[0].content }}"
# A request has no target.
doc_to_target: ""
generation_kwargs:
  # The default stops at the first blank line, which follows the title.
  until: []
  max_gen_toks: 1024
  do_sample: false
process_results: !function scoring.process_results
metric_list:
  - metric: edit_score
    aggregation: mean
    higher_is_better: true
metadata:
  version: 1
