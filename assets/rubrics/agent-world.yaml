version: 1
questions:
  - name: format
    ask: Has it the structure that this tool gives?
    labels: [broken, partly, exactly]
  - name: factuality
    ask: Are the values that can be checked right?
    labels: [mostly wrong, mixed, all right]
  - name: consistency
    ask: Does it agree with the earlier turns?
    labels: [contradicts them, drifts, fully]
  - name: realism
    ask: Could a real environment have said this?
    labels: [plainly not, with oddities, cannot tell it apart]
  - name: quality
    ask: Is it complete, with nothing extra?
    labels: [useless, gaps or padding, just so]
