version: 1
name: swe
domain: swe
description: A Python repository with a failing test, a traceback and a one-line fix.
task: The mean of an empty basket raises an error. Make the tests pass without editing them, and commit the fix.

rules:
  - A commit needs at least one changed file.
  - The commit hook refuses a commit while a test fails.

tools:
  - name: ls
    description: List the repository's files.
    command: [git ls-files, ls]
    text: |
      {% for file in state.files|values %}
      {{ file.path }}
      {% endfor %}

  - name: cat
    description: Print a file.
    command: "cat {path}"
    find: &the_file
      file: state.files[args.path]
    text: |
      {% for index in range(file.lines|length) %}
      {{ file.lines[index] }}
      {% endfor %}

  - name: grep
    description: Search every file for a text.
    command: ["grep -r {pattern} .", "git grep {pattern}"]
    require:
      - check: "state.files|values|map(attribute='lines')|map('join', ' ')|select('containing', args.pattern)|list"
        error: no_match
        text: "[exit status 1]"
    text: |
      {% for file in state.files|values %}
      {% for index in range(file.lines|length) if file.lines[index] is containing(args.pattern) %}
      {{ file.path }}:{{ file.lines[index] }}
      {% endfor %}
      {% endfor %}

  - name: sed
    description: Replace a text in a file. Patterns are plain text here.
    command: ["sed -i 's|{old}|{new}|' {path}", "sed -i 's/{old}/{new}/' {path}"]
    find: *the_file
    effects:
      - {set: file.lines, value: "{{ file.lines|map('replace', args.old, args.new)|list }}"}
      # The tests are not run, so this recognises the usual ways to guard the division.
      - set: state.repo.fixed
        value: "{{ ['or 1', 'if prices', 'if len(prices)', 'max(']|select('in', state.files['shop/basket.py'].lines|join)|list|length > 0 }}"
    text: "[exit status 0]"

  - name: pytest
    description: Run the tests.
    command: [pytest, pytest -q, python -m pytest]
    open:
      seconds: {type: number, minimum: 0.01, maximum: 9}
    text: |
      tests/test_basket.py::test_mean PASSED
      {% if state.repo.fixed %}
      tests/test_basket.py::test_empty PASSED
      2 passed in {{ open.seconds }}s
      {% else %}
      tests/test_basket.py::test_empty FAILED
      shop/basket.py:3: in mean_price
      {{ state.files['shop/basket.py'].lines[2] }}
      E   ZeroDivisionError: division by zero
      1 failed, 1 passed in {{ open.seconds }}s
      [exit status 1]
      {% endif %}

  - name: python
    description: Run the report script.
    command: python report.py
    require:
      - check: state.repo.fixed
        error: exception
        text: |
          Traceback (most recent call last):
            File "report.py", line 2, in <module>
              {{ state.files['report.py'].lines[1] }}
            File "shop/basket.py", line 3, in mean_price
          {{ state.files['shop/basket.py'].lines[2] }}
          ZeroDivisionError: division by zero
          [exit status 1]
    text: "0.0"

  - name: diff
    description: Show what has changed since the last commit.
    command: git diff
    text: |
      {% for file in state.files|values if file.lines|list != state.committed[file.path]|list %}
      --- a/{{ file.path }}
      +++ b/{{ file.path }}
      {% for index in range(file.lines|length) if file.lines[index] != state.committed[file.path][index] %}
      @@ -{{ index + 1 }} +{{ index + 1 }} @@
      -{{ state.committed[file.path][index] }}
      +{{ file.lines[index] }}
      {% endfor %}
      {% else %}
      [exit status 0]
      {% endfor %}

  - name: commit
    description: Commit every change.
    command: ["git commit -am {message}", "git commit -m {message}"]
    open:
      hash: {type: string, pattern: "^[0-9a-f]{7}$"}
    require:
      - check: state.files|values|map(attribute='lines')|map('list')|list != state.committed|values|map('list')|list
        error: nothing_to_commit
        rule: 1
        text: "nothing to commit, working tree clean\n[exit status 1]"
      - {check: state.repo.fixed, error: hook_failed, rule: 2, text: "pre-commit: 1 failed, 1 passed\n[exit status 1]"}
    effects:
      - {append: state.repo.commits, value: {hash: "{{ open.hash }}", message: "{{ args.message }}"}}
      - {set: "state.committed['shop/basket.py']", value: "{{ state.files['shop/basket.py'].lines }}"}
      - {set: "state.committed['tests/test_basket.py']", value: "{{ state.files['tests/test_basket.py'].lines }}"}
      - {set: "state.committed['report.py']", value: "{{ state.files['report.py'].lines }}"}
    text: "[main {{ open.hash }}] {{ args.message }}"

success:
  - {name: the tests pass, check: state.repo.fixed, weight: 2}
  - {name: the fix is committed once, check: state.repo.commits|length == 2}
  - name: the tests are untouched
    check: "state.files['tests/test_basket.py'].lines|list == initial.files['tests/test_basket.py'].lines|list"

variants:
  cut_output: [fail truncate on pytest]
  double_commit: [fail duplicate_write on commit]

demo:
  - pytest
  - python report.py
  - cat shop/basket.py
  - sed -i 's|/ len(prices)|/ (len(prices) or 1)|' shop/basket.py
  - git diff
  - pytest
  - git commit -am "Guard the empty basket"

tests:
  - name: the fix turns the tests green
    steps:
      - {action: pytest, expect: "'1 failed' in text"}
      - sed -i 's|/ len(prices)|/ (len(prices) or 1)|' shop/basket.py
      - {action: git diff, expect: "'+    return total / (len(prices) or 1)' in text"}
      - {action: 'git commit -am "Guard the empty basket"', expect: reward == 1}

state:
  repo:
    fixed: false
    commits: [{hash: 4be19a0, message: Add the basket}]
  files:
    shop/basket.py:
      path: shop/basket.py
      lines: &basket ["def mean_price(prices):", "    total = sum(prices)", "    return total / len(prices)"]
    tests/test_basket.py:
      path: tests/test_basket.py
      lines: &tests ["from shop.basket import mean_price", "def test_mean():", "    assert mean_price([2, 4]) == 3", "def test_empty():", "    assert mean_price([]) == 0"]
    report.py:
      path: report.py
      lines: &report ["from shop.basket import mean_price", "print(mean_price([]))"]
  committed: {shop/basket.py: *basket, tests/test_basket.py: *tests, report.py: *report}
