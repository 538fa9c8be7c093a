version: 4
name: fill
description: Any text, with blanks for the model to fill.
task: Type any text, with ___ wherever the model is to write.
blanks: true
demo:
  - The capital of ___ is Rome.
