"""Getting better: play from here, practice of a chosen difficulty, puzzles, comparing, progress."""
