# Sublime Text grammars for observations, one for each `Syntax`. Each line is read alone.
name: Json
scope: source.json
contexts:
  main:
    - {match: '"(?:[^"\\]|\\.)*"(?=\s*:)', scope: entity.name.key}
    - {match: '"(?:[^"\\]|\\.)*"?', scope: string.quoted}
    - {match: '-?[0-9][0-9.eE+-]*|\b(?:true|false|null)\b', scope: constant.language}
---
name: Console
scope: text.console
contexts:
  main:
    - {match: '^(?:diff |index |--- |\+\+\+ |@@).*', scope: entity.name.hunk}
    - {match: '^\+.*', scope: markup.inserted}
    - {match: '^-(?![r-][w-]).*', scope: markup.deleted}
    - {match: '^(?:Traceback|E  |[A-Za-z]*Error\b).*|\b(?:FAILED|[0-9]+ failed)\b|\[exit status [1-9][0-9]*\]', scope: invalid.error}
    - {match: '\b(?:PASSED|[0-9]+ passed)\b', scope: markup.inserted}
    - {match: '[A-Za-z0-9_.~-]*/[A-Za-z0-9_./-]*', scope: entity.name.path}
    - {match: '\b(?:def|class|return|import|raise|assert)\b', scope: keyword.control}
    - {match: '"[^"]*"|''[^'']*''', scope: string.quoted}
    - {match: '\b[0-9][0-9.]*[KMG%s]?', scope: constant.numeric}
---
name: Tree
scope: text.tree
contexts:
  main:
    - {match: '\balert(?:dialog)?\b', scope: invalid.error}
    - match: '^\s*(\[[^\]]*\] )?([a-zA-Z]+)'
      captures: {1: constant.other.id, 2: entity.name.role}
    - {match: '"[^"]*"?', scope: string.quoted}
    - {match: '\b[a-z]+(?==)|\b(?:focused|selected|disabled)\b', scope: keyword.other}
---
name: Prose
scope: text.prose
contexts:
  main:
    - {match: '^Error\b[^:]*', scope: invalid.error}
    - {match: 'https?://\S+', scope: entity.name.link}
    - {match: '"[^"]*"', scope: string.quoted}
    - {match: '\b[0-9][0-9.:-]*', scope: constant.numeric}
