# HowToKB's stage graph. Each stage runs the script of its name in pipelines/howto/, once for each
# corpus. As in ../dvc.yaml, `prepare` hashes the code and the inputs for the others to depend on.
vars:
  - code: build/_hashes/code
    inputs: build/_hashes/inputs
    suites: ../expectations

stages:
  prepare:
    desc: Check the settings, and hash the code and the inputs.
    cmd: recipedata stage prepare
    always_changed: true
    outs:
      # Uncached, so that `dvc checkout` asks for nothing where this pipeline has never run.
      - build/_hashes: {cache: false}

  ingest:
    foreach: ${corpora}
    do:
      desc: Read articles and recipes as headings.
      cmd: recipedata stage ingest ${key}
      params:
        - corpora.${key}
        - ingest
      deps:
        - ${code}/ingest.py
        - ${code}/core
        - ${code}/howto.language
        - ${code}/howto.reading
        - ${code}/ingredients
        - ${code}/sources
        - ${inputs}/${key}/articles
        - ../overrides.csv
        - ${suites}/articles.json
        - ${suites}/headings.json
        - ${suites}/rejects.json
        - ${suites}/ledger.json
      outs:
        - build/${key}/ingest
      metrics:
        - metrics/${key}/ingest.json: {cache: false}

  extract:
    foreach: ${corpora}
    do:
      desc: Parse each distinct sentence, and extract its tasks.
      cmd: recipedata stage extract ${key}
      deps:
        - ${code}/extract.py
        - ${code}/core
        - ${code}/howto.extraction
        - ${code}/howto.language
        - ${code}/normalize
        - ${code}/sources
        - ${inputs}/${key}/language
        - build/${key}/ingest
        - ${suites}/sentences.json
        - ${suites}/extractions.json
        - ${suites}/ledger.json
      outs:
        - build/${key}/extract
      metrics:
        - metrics/${key}/extract.json: {cache: false}

  frames:
    foreach: ${corpora}
    do:
      desc: Give each use of a task its frame.
      cmd: recipedata stage frames ${key}
      deps:
        - ${code}/frames.py
        - ${code}/core
        - ${code}/howto.extraction
        - ${code}/howto.frames
        - ${code}/howto.language
        - ${code}/normalize
        - ${code}/sources
        - build/${key}/ingest
        - build/${key}/extract
        - ${suites}/frames.json
        - ${suites}/ledger.json
      outs:
        - build/${key}/frames
      metrics:
        - metrics/${key}/frames.json: {cache: false}

  vectors:
    foreach: ${corpora}
    do:
      desc: Train word vectors on the corpus.
      cmd: recipedata stage vectors ${key}
      params:
        - vectors
      deps:
        - ${code}/vectors.py
        - ${code}/core
        - ${code}/howto.extraction
        - ${code}/howto.language
        - ${code}/howto.settings
        - ${code}/howto.vectors
        - ${code}/normalize
        - ${code}/sources
        - build/${key}/ingest
        - build/${key}/extract
        - ${suites}/vectors.json
        - ${suites}/ledger.json
      outs:
        - build/${key}/vectors
      metrics:
        - metrics/${key}/vectors.json: {cache: false}

  cluster:
    foreach: ${corpora}
    do:
      desc: Cluster the frames bottom-up, and split the clusters top-down.
      cmd: recipedata stage cluster ${key}
      params:
        - clusters
      deps:
        - ${code}/cluster.py
        - ${code}/core
        - ${code}/howto.clustering
        - ${code}/howto.language
        - ${code}/howto.settings
        - ${inputs}/${key}/language
        - build/${key}/frames
        - build/${key}/vectors
        - ${suites}/memberships.json
        - ${suites}/tasks.json
        - ${suites}/ledger.json
      outs:
        - build/${key}/cluster
      metrics:
        - metrics/${key}/cluster.json: {cache: false}

  release:
    foreach: ${corpora}
    do:
      desc: Write the Hugging Face dataset folder and the report.
      cmd: recipedata stage release ${key}
      # The manifest records every setting, all the code and every input.
      params:
        - corpora.${key}
        - ingest
        - vectors
        - clusters
      deps:
        - ${code}
        - ${inputs}/${key}
        - ../overrides.csv
        - build/${key}/ingest
        - build/${key}/extract
        - build/${key}/frames
        - build/${key}/vectors
        - build/${key}/cluster
        - ${suites}/ledger.json
      outs:
        - build/${key}/release
        - release/${key}: {persist: true}
        - reports/${key}.html: {persist: true}
      metrics:
        - metrics/${key}/release.json: {cache: false}
