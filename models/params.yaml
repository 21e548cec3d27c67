# Every setting of the trained editors. `recipedata train CORPUS` enters a corpus here and runs
# `dvc repro models/dvc.yaml`. It needs the extra `models`.
# A change under `training` or `presets` trains that model again. One under `editing` does not.

share:
  training:
    # The step generator may copy its ingredients' tokens. false is the paper's "No Copy Attn."
    copy_attention: true
    # Learn only from recipes that are in a train pair. true is the paper's "Paired Data".
    paired_only: false
    # Our addition: the ingredient editor learns a bias to keep each of the base's foods.
    copy_bias: true
    # Our addition: before and beside the pairs, it learns to restore lists that we have corrupted.
    denoising: true
    # Of the train pairs, learn only from the close ones, as validation and test have no others.
    close_pairs_only: true
    # Our addition: beside the pairs, learn from the release's minimal edits.
    minimal_edits: true
  editing:
    # The two guards for a hard diet: no banned food in the list, and none in generated steps.
    filter: true
    block: true
    # Our addition: this is added to the logits of the base's foods. Raise it for smaller edits.
    keep_bias: 1.0
    # Our addition: a food is added only in place of one that goes. It is the likeliest that can do
    # the same job, if its probability is above this. With null, the list is chosen as in the paper.
    min_substitute: 0.001
    # revised, our addition: the base's own, in which the reviser rewrites only the sentences that
    # must change. It also gives each new food an amount. generated: all by the step generator, as
    # in the paper. reworded: the base's own, fitted to the list by our rules.
    steps: revised
    max_tokens: 320
    # No run of this many tokens is written twice. With null, decoding is the paper's plain greedy.
    no_repeat: 5

recipecrit:
  training:
    # The mean share of a recipe's ingredients and steps that denoising masks.
    masked_share: 0.5
    # Our addition: the step decoder may copy its ingredients' tokens, as SHARE's does.
    copy_attention: true
    # Our addition: one matrix adds the listed foods to the latent vector, and reads them from it.
    food_shortcut: true
  editing:
    # When a critique stops moving the latent vector. early: after `patience` iterations that bring
    # the critiqued foods no nearer. difference: when their probabilities are within `difference` of
    # their aims. l1: when those of all foods, summed, are within `l1`.
    stopping: early
    # The length of the first move. Each later one is shorter by the factor `decay`.
    step_size: 1.0
    decay: 0.9
    max_iterations: 30
    patience: 3
    difference: 0.05
    l1: 0.5
    # revised or generated, as for SHARE.
    steps: revised
    max_tokens: 320
    no_repeat: 5

# The papers' baselines, which `recipedata train --model NAME` fine-tunes from a pretrained model.
fine_tuning:
  # Each is a Hugging Face model's name, or a folder from the top of the workspace. bart_denoising
  # starts from the encoder-decoder, and the others from the decoder.
  bases:
    decoder: openai-community/gpt2
    encoder_decoder: facebook/bart-base
  training:
    # The most tokens of a prompt with its answer, if the base model takes that many.
    context: 1024
    # Of the train pairs, learn only from the close ones.
    close_pairs_only: true
    # The mean share of a recipe's ingredients and sentences that denoising masks.
    masked_share: 0.5
  # For each preset. `dropout` is the base model's own, and is of no use in less than an epoch.
  # `checks` and `examples` take the place of those under `validation`.
  schedules:
    tiny: {steps: 20, batch: 2, learning_rate: 0.0003, dropout: false, checks: 2, examples: 8}
    small: {steps: 200, batch: 4, learning_rate: 0.0002, dropout: false, checks: 5, examples: 32}
    paper: {steps: 20000, batch: 16, learning_rate: 0.0001, dropout: true, checks: 20, examples: 500}
  # These models are slow. With one of them, every editor of its task is scored on only this many
  # test rows, a fixed sample. A preset that is not named here takes all of them.
  test_rows: {tiny: 8, small: 200}
  editing:
    # The most tokens of the steps.
    max_tokens: 320
    # No run of this many tokens is written twice. With null, decoding is the papers' plain greedy.
    no_repeat: 8
    # The recipes that are edited at once.
    batch: 16
  # Before each token, PPLM makes `iterations` moves of length `step_size` in each layer's keys and
  # values for the last `window` tokens. `kl_scale` holds the result near the plain distribution,
  # and `fusion` is its weight beside that distribution.
  pplm:
    step_size: 1.0
    iterations: 3
    window: 5
    kl_scale: 0.01
    fusion: 0.9

# Each phase of training is validated `checks` times, on up to `examples` rows. It stops after
# `patience` checks without a lower loss, and keeps the weights of its best one.
validation:
  checks: 20
  patience: 6
  examples: 500

# For several devices or machines: a command that starts the processes, to which we add
# `-m MODULE JOB`. For example [accelerate, launch, --multi_gpu] or [torchrun, --nproc-per-node=2].
launcher: []

seed: 0

# `tokens` is the size of the byte-pair vocabulary. A network may also have `dropout`, and a step
# network a factorized `embedding`. Each phase has its most `steps`, and its `batch` in rows of
# average length for each process. Without a `reviser`, a model cannot give `steps: revised`.
# You may add presets of your own.
presets:
  tiny:
    tokens: 512
    share:
      list_network: {width: 32, heads: 2, encoder_layers: 1, decoder_layers: 1}
      step_network: {width: 64, heads: 2, encoder_layers: 1, decoder_layers: 1}
      denoising: {steps: 200, batch: 32, learning_rate: 0.01}
      pairs: {steps: 100, batch: 32, learning_rate: 0.005}
      steps: {steps: 300, batch: 16, learning_rate: 0.01}
      reviser:
        network: {width: 64, heads: 2, encoder_layers: 1, decoder_layers: 1}
        schedule: {steps: 300, batch: 32, learning_rate: 0.01}
    recipecrit:
      latent: 128
      list_network: {width: 32, heads: 2, encoder_layers: 1, decoder_layers: 1}
      step_network: {width: 64, heads: 2, encoder_layers: 1, decoder_layers: 1}
      ingredients: {steps: 300, batch: 32, learning_rate: 0.01}
      steps: {steps: 300, batch: 16, learning_rate: 0.01}
      reviser:
        network: {width: 64, heads: 2, encoder_layers: 1, decoder_layers: 1}
        schedule: {steps: 300, batch: 32, learning_rate: 0.01}
  small:
    tokens: 2048
    share:
      list_network: {width: 96, heads: 4, encoder_layers: 1, decoder_layers: 2}
      step_network: {width: 96, heads: 3, encoder_layers: 1, decoder_layers: 3}
      denoising: {steps: 4000, batch: 64, learning_rate: 0.008}
      pairs: {steps: 600, batch: 32, learning_rate: 0.003}
      steps: {steps: 10000, batch: 16, learning_rate: 0.01}
      reviser:
        network: {width: 96, heads: 3, encoder_layers: 3, decoder_layers: 2}
        schedule: {steps: 8000, batch: 48, learning_rate: 0.008}
    recipecrit:
      latent: 384
      list_network: {width: 64, heads: 2, encoder_layers: 1, decoder_layers: 1}
      step_network: {width: 96, heads: 3, encoder_layers: 1, decoder_layers: 3}
      ingredients: {steps: 4000, batch: 64, learning_rate: 0.006}
      steps: {steps: 10000, batch: 16, learning_rate: 0.01}
      reviser:
        network: {width: 96, heads: 3, encoder_layers: 3, decoder_layers: 2}
        schedule: {steps: 8000, batch: 48, learning_rate: 0.008}
  # The papers' widths and layers, for a GPU. They give no vocabulary, batch or dropout.
  paper:
    tokens: 16384
    share:
      list_network: {width: 128, heads: 4, encoder_layers: 6, decoder_layers: 6, dropout: 0.1}
      step_network: {width: 256, heads: 4, encoder_layers: 8, decoder_layers: 8, dropout: 0.1, embedding: 64}
      denoising: {steps: 30000, batch: 256, learning_rate: 0.002}
      pairs: {steps: 5000, batch: 256, learning_rate: 0.001}
      steps: {steps: 200000, batch: 128, learning_rate: 0.001}
      reviser:
        network: {width: 256, heads: 4, encoder_layers: 4, decoder_layers: 4, dropout: 0.1}
        schedule: {steps: 20000, batch: 256, learning_rate: 0.002}
    recipecrit:
      latent: 512
      list_network: {width: 512, heads: 4, encoder_layers: 4, decoder_layers: 4, dropout: 0.1}
      step_network: {width: 512, heads: 4, encoder_layers: 4, decoder_layers: 4, dropout: 0.1}
      ingredients: {steps: 100000, batch: 128, learning_rate: 0.001}
      steps: {steps: 200000, batch: 128, learning_rate: 0.001}
      reviser:
        network: {width: 256, heads: 4, encoder_layers: 4, decoder_layers: 4, dropout: 0.1}
        schedule: {steps: 20000, batch: 256, learning_rate: 0.002}

# Each corpus names a release, from the top of the workspace, with a preset and the models to train:
#   corpora:
#     foodcom: {path: release/foodcom, preset: small, models: [share, recipecrit]}
# There is none at first, as `dvc pull` and `dvc checkout` fail on a stage that has never run.
corpora: {}
