version: 1
questions:
  - name: realism
    ask: Could a real environment have said this?
    labels: [plainly not, with oddities, cannot tell it apart]
  - name: correctness
    ask: Is the outcome right for the rules and state?
    labels: [wrong, "right, with wrong values", all right]
  - name: utility
    ask: Would an agent learn the right thing from it?
    labels: [harmful, neutral, valuable]
