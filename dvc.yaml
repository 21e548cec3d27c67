# The stage graph. Each stage runs the script of its name in pipelines/, once for each corpus.
# `prepare` gives each stage one hash to depend on. It covers the stage's code, `params` and suites,
# and the user's files that `meta.inputs` names. The last stage's covers everything.
vars:
  - hashes: build/_hashes

stages:
  prepare:
    desc: Check the settings, and hash what each stage reads.
    cmd: recipedata stage prepare
    always_changed: true
    outs:
      - build/_hashes

  ingest:
    foreach: ${corpora}
    do:
      desc: Read the source's files.
      cmd: recipedata stage ingest ${key}
      params:
        - corpora.${key}
        - duplicates
        - ingest
      meta: {inputs: [recipes, excluded]}
      deps:
        - ${hashes}/${key}/ingest
      outs:
        - build/${key}/ingest
      metrics:
        - metrics/${key}/ingest.json: {cache: false}

  normalize:
    foreach: ${corpora}
    do:
      desc: Read each line as canonical ingredients, amounts and nutrition.
      cmd: recipedata stage normalize ${key}
      params:
        - further_diets
        - nutrition.min_cover
      meta: {inputs: [overrides]}
      deps:
        - ${hashes}/${key}/normalize
        - build/${key}/ingest
      outs:
        - build/${key}/normalize
      metrics:
        - metrics/${key}/normalize.json: {cache: false}

  deduplicate:
    foreach: ${corpora}
    do:
      desc: Group reposts and edited copies.
      cmd: recipedata stage deduplicate ${key}
      params:
        - duplicates
        - seed
      deps:
        - ${hashes}/${key}/deduplicate
        - build/${key}/ingest
        - build/${key}/normalize
      outs:
        - build/${key}/deduplicate
      metrics:
        - metrics/${key}/deduplicate.json: {cache: false}

  vocabulary:
    foreach: ${corpora}
    do:
      desc: Build the fine and the coarse vocabulary.
      cmd: recipedata stage vocabulary ${key}
      params:
        - further_diets
        - vocabulary
      meta: {inputs: [overrides]}
      deps:
        - ${hashes}/${key}/vocabulary
        - build/${key}/ingest
        - build/${key}/normalize
      outs:
        - build/${key}/vocabulary
      metrics:
        - metrics/${key}/vocabulary.json: {cache: false}

  diets:
    foreach: ${corpora}
    do:
      desc: Build the banned lists, and label each recipe.
      cmd: recipedata stage diets ${key}
      params:
        - diets
        - further_diets
        - nutrition
      meta: {inputs: [overrides]}
      deps:
        - ${hashes}/${key}/diets
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/vocabulary
      outs:
        - build/${key}/diets
      metrics:
        - metrics/${key}/diets.json: {cache: false}

  candidates:
    foreach: ${corpora}
    do:
      desc: Match recipes by name and by content, and score every match.
      cmd: recipedata stage candidates ${key}
      params:
        - candidates
        - diets
        - further_diets
        - seed
      meta: {inputs: [published, overrides]}
      deps:
        - ${hashes}/${key}/candidates
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/diets
      outs:
        - build/${key}/candidates
      metrics:
        - metrics/${key}/candidates.json: {cache: false}

  pairs:
    foreach: ${corpora}
    do:
      desc: Select pairs, split them and apply the reviews.
      cmd: recipedata stage pairs ${key}
      params:
        - candidates.base
        - diets
        - duplicates
        - further_diets
        - pairs
        - seed
        - splits
      meta: {inputs: [pinned, outside, reviews, overrides]}
      deps:
        - ${hashes}/${key}/pairs
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/diets
        - build/${key}/candidates
      outs:
        - build/${key}/pairs
      metrics:
        - metrics/${key}/pairs.json: {cache: false}
      plots:
        - plots/${key}/overlap.json:
            cache: false
            title: Pairs against the overlap threshold
            x: min_overlap
            y: pairs

  critiques:
    foreach: ${corpora}
    do:
      desc: Sample the critique sets, draw the requests, and derive the minimal edits.
      cmd: recipedata stage critiques ${key}
      params:
        - critiques
        - diets
        - duplicates
        - further_diets
        - minimal_edits
        - nutrition
        - requests
        - seed
        - splits.pinned
      meta: {inputs: [pinned, overrides]}
      deps:
        - ${hashes}/${key}/critiques
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/vocabulary
        - build/${key}/diets
        - build/${key}/pairs
      outs:
        - build/${key}/critiques
      metrics:
        - metrics/${key}/critiques.json: {cache: false}

  baselines:
    foreach: ${corpora}
    do:
      desc: List the substitutions, and score the baseline editors.
      cmd: recipedata stage baselines ${key}
      params:
        - baselines
        - further_diets
      meta: {inputs: [overrides]}
      deps:
        - ${hashes}/${key}/baselines
        - build/${key}/ingest
        - build/${key}/deduplicate
        - build/${key}/vocabulary
        - build/${key}/diets
        - build/${key}/pairs
        - build/${key}/critiques
      outs:
        - build/${key}/baselines
      metrics:
        - metrics/${key}/baselines.json: {cache: false}

  release:
    foreach: ${corpora}
    do:
      desc: Write the Hugging Face dataset folder and the report.
      cmd: recipedata stage release ${key}
      # The manifest records every setting, all the code and every input.
      params:
        - corpora.${key}
        - format
        - ingest
        - duplicates
        - vocabulary
        - diets
        - further_diets
        - nutrition
        - candidates
        - pairs
        - splits
        - critiques
        - requests
        - minimal_edits
        - baselines
        - seed
      deps:
        - ${hashes}/${key}/release
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/vocabulary
        - build/${key}/diets
        - build/${key}/candidates
        - build/${key}/pairs
        - build/${key}/critiques
        - build/${key}/baselines
      outs:
        - build/${key}/release
        # DVC deletes an output before its stage runs, unless it persists.
        - release/${key}: {persist: true}
        - reports/${key}.html: {persist: true}
      metrics:
        - metrics/${key}/release.json: {cache: false}
