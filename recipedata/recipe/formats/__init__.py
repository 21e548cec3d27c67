"""The forms in which recipes are stored: corpus layouts, single files and models' answers."""
