# A rubric for `maskworld rate --study --rubric examples/study.yaml`.
version: 1
guidelines: |
  A and B answer the same call. A real service wrote one of them, and a model the other.
  Go by what the replies say. Their spacing has been made the same.
decide: false
questions:
  - name: real
    kind: choice
    ask: Which did the real service write?
