"""The sentences and highlights, in English or French, that the skills and the narration share."""
