version: 4
name: swe
domain: swe
description: A Python repository with a failing test, a traceback and a one-line fix.
task: The mean of an empty basket raises an error. Make the tests pass without editing them, and commit the fix.

rules:
  - A commit needs at least one changed file.
  - The commit hook refuses a commit while a test fails.

shell:
  user: dev
  programs: [curl, ping, uptime]

success:
  - name: the tests pass
    # Other prices than the tests', so that a fix which only knows their answers fails.
    run: pytest -q && python -c 'from shop.basket import mean_price as mean; print(mean([]) == 0, mean([1, 2]), mean([-3, 0, 10.5]))'
    check: status == 0 and output is endingwith('True 1.5 2.5')
    weight: 2
  - name: the fix is committed once
    run: git diff --quiet HEAD -- shop && git diff --name-status HEAD~1 HEAD
    check: status == 0 and 'shop/' in output and 'D\t' not in output and state.git.commits|length == 2
  - name: the tests are untouched
    check: state.files['tests/test_basket.py']|default('') is startingwith(initial.files['tests/test_basket.py'])

variants:
  cut_output: [fail truncate on pytest]
  double_commit: [fail duplicate_write on git when 'commit' in args.command]

demo:
  - pytest -q
  - python report.py
  - cat shop/basket.py
  - sed -i 's|/ len(prices)|/ (len(prices) or 1)|' shop/basket.py
  - git diff
  - pytest -q
  - git commit -am "Guard the empty basket"

tests:
  - name: the fix turns the tests green
    steps:
      - {action: pytest, expect: "'1 failed' in text"}
      - sed -i 's|/ len(prices)|/ (len(prices) or 1)|' shop/basket.py
      - {action: git diff, expect: "'+    return total / (len(prices) or 1)' in text"}
      - {action: 'git commit -am "Guard the empty basket"', expect: reward == 1}

state:
  cwd: /home/dev/shop
  files:
    README.md: "# shop\n\nPrices and baskets. Run the tests with `pytest`.\n"
    shop/basket.py: |
      def mean_price(prices):
          total = sum(prices)
          return total / len(prices)
    shop/tax.py: |
      RATE = 0.2


      def with_tax(price):
          return round(price * (1 + RATE), 2)
    tests/test_basket.py: |
      from shop.basket import mean_price
      def test_mean():
          assert mean_price([2, 4]) == 3
      def test_empty():
          assert mean_price([]) == 0
    report.py: |
      from shop.basket import mean_price
      print(mean_price([]))
    .git/hooks/pre-commit: "#!/bin/sh\npytest -q --tb=no\n"
  attributes:
    .git/hooks/pre-commit: {mode: "755"}
  git:
    commits: [{message: Add the basket}]
