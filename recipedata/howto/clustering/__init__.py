"""Joins the frames of one task, and keeps the senses of one name apart."""
