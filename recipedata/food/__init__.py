"""Facts about foods: names, kinds, purchases, jobs, substitutes and nutrition."""
