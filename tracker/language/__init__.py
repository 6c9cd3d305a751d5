"""The command language: words, declarations, the registry, completion, help and previews."""
