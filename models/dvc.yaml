# The trained editors' stage graph. Each stage runs the script of its name in pipelines/models/, once
# for each corpus. As in ../dvc.yaml, `prepare` gives each stage one hash to depend on. The release
# counts through that hash and is no `dep`, so training never builds a release.
vars:
  - hashes: build/_hashes

stages:
  prepare:
    desc: Check the settings, and hash what each stage reads.
    cmd: recipedata stage prepare
    always_changed: true
    outs:
      # Uncached, so that `dvc checkout` asks for nothing where this pipeline has never run.
      - build/_hashes: {cache: false}

  encode:
    foreach: ${corpora}
    do:
      desc: Learn the tokens, and encode the train and validation rows.
      cmd: recipedata stage encode ${key}
      params:
        - presets.${item.preset}.tokens
      meta: {inputs: [release, overrides]}
      deps:
        - ${hashes}/${key}/encode
      outs:
        - build/${key}/encode
      metrics:
        - metrics/${key}/encode.json: {cache: false}

  train:
    foreach: ${corpora}
    do:
      # Checkpoints are in build/_checkpoints. DVC would delete them if they were an output.
      desc: Train each model.
      cmd: recipedata stage train ${key}
      params:
        - corpora.${key}.models
        - presets.${item.preset}
        - share.training
        - recipecrit.training
        - fine_tuning.bases
        - fine_tuning.training
        - fine_tuning.schedules
        - validation
        - launcher
        - seed
      meta: {inputs: [bases]}
      deps:
        - ${hashes}/${key}/train
        - build/${key}/encode
      outs:
        - build/${key}/train
      metrics:
        - metrics/${key}/train.json: {cache: false}
      plots:
        - plots/${key}: {cache: false, x: step, y: validation_loss}

  predict:
    foreach: ${corpora}
    do:
      desc: Edit the test pairs and critiques, with the models and the baselines.
      cmd: recipedata stage predict ${key}
      params:
        - corpora.${key}.models
        - presets.${item.preset}
        - share
        - recipecrit
        - fine_tuning
      meta: {inputs: [release, overrides]}
      deps:
        - ${hashes}/${key}/predict
        - build/${key}/encode
        - build/${key}/train
      outs:
        - build/${key}/predict
      metrics:
        - metrics/${key}/predict.json: {cache: false}

  score:
    foreach: ${corpora}
    do:
      desc: Score the predictions.
      cmd: recipedata stage score ${key}
      meta: {inputs: [release, overrides]}
      deps:
        - ${hashes}/${key}/score
        - build/${key}/predict
      outs:
        - build/${key}/score
      metrics:
        - metrics/${key}/score.json: {cache: false}

  report:
    foreach: ${corpora}
    do:
      desc: Write each model's folder and card, and the report.
      cmd: recipedata stage report ${key}
      params:
        - corpora.${key}
        - presets.${item.preset}
        - share
        - recipecrit
        - fine_tuning
        - validation
        - seed
      deps:
        - ${hashes}/${key}/report
        - build/${key}/encode
        - build/${key}/train
        - build/${key}/predict
        - build/${key}/score
      outs:
        - build/${key}/report
        # DVC deletes an output before its stage runs, unless it persists.
        - trained/${key}: {persist: true}
        - reports/${key}.html: {persist: true}
      metrics:
        - metrics/${key}/report.json: {cache: false}
