"""Finds the copies that another dataset's recipes have in ours."""
