# Every setting of the build. Edit one and run `dvc repro`: only what it affects is rebuilt.

# The version of this workspace's layout. `recipedata upgrade` changes it.
format: 2

# Each corpus gets its own release. A name has letters, digits, `_` and `-`. `path` is a file,
# a folder or a list of them, relative to this folder. A file's layout is detected from its fields.
# A corpus may also have these keys, which it seldom needs:
#   columns: {title: Dish, id: null}   your names for our fields, or null to ignore one. The fields
#                                      are id, title, ingredients, steps, tags, url, partition,
#                                      servings, calorie, carb, fat and sugar.
#   encoding: cp1250                   for text that is not UTF-8, UTF-16 or Western Windows text
#   delimiter: ":"                     between cells, if not a comma, semicolon, tab or |
#   ingredient_separator: ","          between a cell's ingredients, if not a line break, | or ;
#   complete: false                    the lists omit ingredients, so they cannot prove a diet
#   pairs: data/pairs.parquet          the published RecipePairs, to be filtered as candidates
#   credit, terms, license, page       the source's authors and terms, for the dataset card
#   card: {name: Our recipes}          the card's name, description, authors, license and citation
# To join several dumps, give `sources` in place of `path`. Each takes the keys above but `card`:
#   sources: {web: {path: data/web.jsonl, license: mit}, foodcom: {path: data/RAW_recipes.csv}}
corpora:
  demo_foodcom:
    path: recipedata/sample/foodcom
  demo_recipe1m:
    path: recipedata/sample/recipe1m

ingest:
  # The build fails when a larger share of a corpus's records is rejected.
  max_rejected_share: 0.05

duplicates:
  # Two recipes are copies when the mean of two IoUs (intersection over union) reaches this: that
  # of their ingredients, and that of their steps' word pairs. A group of copies is a `family`, and
  # copies with equal ingredients are a `cluster`.
  min_similarity: 0.65
  # Copies must also share this much of their ingredients, as drinks often have the same steps.
  min_ingredient_overlap: 0.5

vocabulary:
  # An ingredient is in the fine vocabulary when this many recipes have it.
  min_recipes: 10

# The source tags and title wording that show a recipe's diet. Case and punctuation do not matter.
diets:
  vegetarian:
    tags: [vegetarian, vegan, eggetarian, lacto vegetarian, ovo vegetarian, lacto ovo vegetarian]
    titles: [vegetarian, vegan, meatless, meat free, plant based]
  gluten_free:
    tags: [gluten free, wheat/gluten free]
    titles: [gluten free, glutenless, no gluten, gf, flourless, grain free]
  dairy_free:
    tags: [dairy free, lactose, vegan]
    titles: [dairy free, non dairy, nondairy, no dairy, dairyless, vegan]
  low_carb:
    tags: [low carb, very low carbs]
    titles: [low carb, lower carb, lo carb, no carb, keto]
  low_calorie:
    tags: [low calorie, low cal]
    titles: [low calorie, low cal, lower calorie, reduced calorie, skinny, lightened up]
  low_fat:
    tags: [low fat, fat free]
    titles: [low fat, lowfat, lower fat, reduced fat, fat free, nonfat, non fat, no fat]
  low_sugar:
    tags: [diabetic, diabetes friendly, low sugar, low/no sugar, no sugar added, sugar conscious]
    titles: [low sugar, lower sugar, reduced sugar, sugar free, sugarless, no sugar, diabetic]

# Further hard diets, which are diets that ban foods. `bans` lists allergens, or entries of the
# lexicon (our list of foods). Every food that is or contains one is banned. `marks` is the wording
# that makes a food fit the diet, as in "vegan butter".
further_diets:
  vegan:
    enabled: false
    bans: [meat, seafood, animal by-product, dairy, egg, honey]
    marks: [vegan, plant-based]
    tags: [vegan]
    titles: [vegan, plant based]
  nut_free:
    enabled: false
    bans: [tree nut, peanut]
    marks: [nut-free]
    tags: [nut free]
    titles: [nut free]

# Soft diets limit a nutrient. docs/nutrition.md gives the source of each threshold.
nutrition:
  # A recipe's nutrition is estimated only if this share of its food lines have figures, and no
  # large line lacks them.
  min_cover: 0.8
  # A recipe meets a diet at or under these: carbohydrate's percentage of the energy, and the kcal,
  # the grams of fat and the grams of sugar in 100 g.
  low: {low_carb: 26, low_calorie: 120, low_fat: 3, low_sugar: 5}
  # A tag or a title that names a diet is overruled if the recipe's figure is over these.
  high: {low_carb: 45, low_calorie: 400, low_fat: 17.5, low_sugar: 22.5}
  # The same two for a drink.
  low_drink: {low_carb: 26, low_calorie: 20, low_fat: 1.5, low_sugar: 2.5}
  high_drink: {low_carb: 45, low_calorie: 70, low_fat: 8.75, low_sugar: 11.25}
  # A low-carb recipe also has at most these grams of carbohydrate in 100 g of a food or a drink, or
  # in a serving if only that is known. With at most `trace` in 100 g, it is low-carb at any share.
  carb_grams: {food: 6, drink: 2.5, serving: 20, trace: 2.5}

# Which pairs are considered. A pair is a base recipe, a diet, and a target recipe that meets it.
# The SHARE paper's literal rule is `evidence: [tag]`, `containment: plain` and `base: untagged`,
# with `splits.close_only: false`.
candidates:
  # name: the target's title contains the base's. content: the titles name one kind of dish, and the
  # ingredients and steps are nearly the same. With `containment: plain`, only name is used.
  routes: [name, content]
  # What may show that a target meets its diet: any of tag, title, ingredients and nutrition.
  evidence: [tag, title, ingredients, nutrition]
  # dish: both titles must name one dish. plain: the target's title contains the base's.
  containment: dish
  # needs_edit: the base breaks the diet, or is higher than the target. untagged: it has no diet tag.
  base: needs_edit
  # A soft diet's target is lower by at least this share, in the source's figures or else ours.
  min_reduction: 0.3
  # For one diet, a common dish gives about this many candidates at most by each route.
  max_per_dish: 2000
  # Each route gives about this many at most for one diet. Over that, the name route cuts the
  # commonest dishes down to an equal size, and the content route keeps its best candidates.
  max_per_diet: 200000

# Which candidates become pairs. Changing these is a quick rebuild.
pairs:
  # The smallest IoU of the two recipes' foods. Near-identical foods count as one.
  min_overlap: 0.125
  # A pair is `close` if its closeness is at least this and it has no flaw, such as a lost frosting.
  # Closeness is the estimated chance that a cook would accept the target as an edit of the base.
  # The content route gives close pairs only.
  min_closeness: 0.78
  # Whether a target may have caveats, such as a food that fits the diet only in some brands.
  allow_caveats: true
  # For one diet, a dish keeps this many pairs at most, the closest ones.
  max_per_dish: 200
  # Over this many pairs in all, the commonest dishes are cut down to an equal size.
  max_total: 250000

splits:
  # How many pairs go to validation, and how many to test. Neither gets over a tenth of all pairs.
  evaluation_pairs: 1000
  # Whether those two splits have close pairs only. Neither then gets over a quarter of them.
  close_only: true
  # In each of the two splits, a base has at most this many targets for one diet.
  max_targets: 3
  # The largest share of either split that one dish may have, if the corpus has enough dishes.
  max_dish_share: 0.02
  # Keeps an earlier release's evaluation recipes. Give a git revision, as in `{web: v1.0.0}`, or
  # the folder of a copy of that release.
  pinned: {}
  # Other people's test sets, whose copies stay out of every train split of every corpus, as in
  # `{their_test: data/test.jsonl}`.
  outside_tests: {}

critiques:
  # fine, coarse, or auto: coarse where the corpus has a coarse vocabulary.
  vocabulary: auto
  # A recipe is `within_limits` with no more than these. Steps are counted in sentences.
  max_ingredients: 20
  max_steps: 20
  # How many ingredients are critiqued: half are the most popular ones, and half the least.
  ingredients: 20
  # For each ingredient, this many test recipes with it are drawn, and as many without it.
  recipes: 50
  # An added ingredient must go with the recipe's foods at least as well as it does in this share
  # of the train recipes that have it. With 0, the recipes are drawn uniformly, as in the paper.
  min_plausibility: 0.3

# Recipes with diets to meet, and no target.
requests:
  # How many each split gets, if it has enough recipes.
  sizes: {train: 2000, validation: 500, test: 1200}
  # The chance that a recipe is asked for several diets, if it breaks several.
  several_diets: 0.5
  # The chance that a diet which changes the recipe's structure is preferred, if there is one.
  structural: 0.8
  # The largest share of a split that one kind of dish, such as cake or salad, may have.
  max_dish_share: 0.06

# Real recipes that use a substitute, each with a derived base that has the usual food.
minimal_edits:
  # The most recipes that are tried, drawn by the seed. About a third give a row.
  max_tried: 6000

baselines:
  # Whether to score the baseline editors, for the metrics, the report and the card.
  score: true

# The random seed for partitions (where the source has none), splits, critiques, requests and review samples.
seed: 0
