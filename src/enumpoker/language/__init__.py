"""The question language: text in, typed integer expressions out."""
