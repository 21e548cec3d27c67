# The stage graph. Each stage runs the script of its name in pipelines/, once for each corpus.
# DVC cannot see installed code, so `prepare` hashes each part of the library and each input, and
# the other stages depend on those hashes.
vars:
  - code: build/_hashes/code
    inputs: build/_hashes/inputs

stages:
  prepare:
    desc: Check the settings, and hash the code and the inputs.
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
        - ingest
      deps:
        - ${code}/ingest.py
        - ${code}/core
        - ${code}/sources
        - ${inputs}/${key}/recipes
        - expectations/records.json
        - expectations/rejects.json
        - expectations/detections.json
        - expectations/ledger.json
      outs:
        - build/${key}/ingest
      metrics:
        - metrics/${key}/ingest.json: {cache: false}

  normalize:
    foreach: ${corpora}
    do:
      desc: Read each line as canonical ingredients.
      cmd: recipedata stage normalize ${key}
      params:
        - further_diets
      deps:
        - ${code}/normalize.py
        - ${code}/core
        - ${code}/ingredients
        - ${code}/normalize
        - overrides.csv
        - build/${key}/ingest
        - expectations/readings.json
        - expectations/contents.json
        - expectations/ledger.json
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
        - ${code}/deduplicate.py
        - ${code}/core
        - ${code}/duplicates
        - build/${key}/ingest
        - build/${key}/normalize
        - expectations/signatures.json
        - expectations/groups.json
        - expectations/ledger.json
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
      deps:
        - ${code}/vocabulary.py
        - ${code}/core
        - ${code}/ingredients
        - ${code}/vocabulary
        - overrides.csv
        - build/${key}/ingest
        - build/${key}/normalize
        - expectations/vocabulary.json
        - expectations/rare_ingredients.json
        - expectations/coarse_vocabulary.json
        - expectations/coarse_contents.json
        - expectations/ledger.json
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
      deps:
        - ${code}/diets.py
        - ${code}/core
        - ${code}/diets
        - ${code}/ingredients
        - ${code}/normalize
        - overrides.csv
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/vocabulary
        - expectations/banned.json
        - expectations/references.json
        - expectations/standings.json
        - expectations/labels.json
        - expectations/conflicts.json
        - expectations/ledger.json
      outs:
        - build/${key}/diets
      metrics:
        - metrics/${key}/diets.json: {cache: false}

  candidates:
    foreach: ${corpora}
    do:
      desc: Match recipes by name, and score every match.
      cmd: recipedata stage candidates ${key}
      params:
        - candidates
        - diets
        - further_diets
        - seed
      deps:
        - ${code}/candidates.py
        - ${code}/core
        - ${code}/diets
        - ${code}/ingredients
        - ${code}/pairs
        - ${code}/sources
        - ${inputs}/${key}/published
        - overrides.csv
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/diets
        - expectations/candidates.json
        - expectations/unusable_pairs.json
        - expectations/ledger.json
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
        - further_diets
        - pairs
        - seed
        - splits
      deps:
        - ${code}/pairs.py
        - ${code}/core
        - ${code}/ingredients
        - ${code}/pairs
        - ${code}/sources
        - ${inputs}/${key}/pinned
        - ${inputs}/${key}/reviews
        - overrides.csv
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/diets
        - build/${key}/candidates
        - expectations/pairs.json
        - expectations/dropped_pairs.json
        - expectations/held_out.json
        - expectations/ledger.json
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
      desc: Sample the critique sets.
      cmd: recipedata stage critiques ${key}
      params:
        - critiques
        - further_diets
        - seed
      deps:
        - ${code}/critiques.py
        - ${code}/core
        - ${code}/critiques
        - ${code}/ingredients
        - ${code}/normalize
        - ${code}/vocabulary
        - overrides.csv
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/vocabulary
        - expectations/critiques.json
        - expectations/ledger.json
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
      deps:
        - ${code}/baselines.py
        - ${code}/core
        - ${code}/editing
        - ${code}/evaluation
        - ${code}/diets
        - ${code}/ingredients
        - ${code}/sources
        - ${code}/vocabulary
        - overrides.csv
        - build/${key}/ingest
        - build/${key}/deduplicate
        - build/${key}/vocabulary
        - build/${key}/diets
        - build/${key}/pairs
        - build/${key}/critiques
        - expectations/substitutions.json
        - expectations/ledger.json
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
        - candidates
        - pairs
        - splits
        - critiques
        - baselines
        - seed
      deps:
        - ${code}
        - ${inputs}/${key}
        - overrides.csv
        - build/${key}/ingest
        - build/${key}/normalize
        - build/${key}/deduplicate
        - build/${key}/vocabulary
        - build/${key}/diets
        - build/${key}/candidates
        - build/${key}/pairs
        - build/${key}/critiques
        - build/${key}/baselines
        - expectations/recipes.json
        - expectations/ledger.json
      outs:
        - build/${key}/release
        # DVC deletes an output before its stage runs, unless it persists.
        - release/${key}: {persist: true}
        - reports/${key}.html: {persist: true}
      metrics:
        - metrics/${key}/release.json: {cache: false}
