"""From parts to field values and words, and back, for each class of instruction."""
