"""The papers' editors, SHARE and RecipeCrit, and the pipeline that trains them on a release.

`share` and `recipecrit` each have one model's networks and its phases of training, built from
`layers` and `writer`. `reviser` is our addition to both: `revisions` makes its training rows, and
`revising` applies it. `loop` trains any phase. `editors` makes an `Editor` of a trained model, on
the base class in `requests`, and `folder` loads one. `fine_tuned` has the papers' baselines.
Modules that import PyTorch need the extra `models`: see `extra`.
"""
