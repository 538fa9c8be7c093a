version: 1
name: desktop
domain: desktop
description: A desktop file manager with a rename dialog, as an accessibility tree.
task: Rename scan_0042.pdf to lease.pdf, and move old_draft.txt to the bin.

rules:
  - While a dialog is open, the window behind it takes no clicks.
  - Rename and Delete need a selected file.
  - A locked file cannot be renamed or deleted.
  - Two files cannot have the same name.

tools:
  - name: screenshot
    description: Read the screen.
    command: screenshot
    text: &screen |
      frame "Documents - Files"
        list "Files"
      {% for file in state.files|values if not file.binned %}
          [{{ file.id }}] listitem "{{ file.name }}"{% if file.id == state.window.selected %} selected{% endif +%}
      {% endfor %}
      {% if state.window.renaming %}
        dialog "Rename"
          entry "Name" value="{{ state.window.entry }}" focused
      {% endif %}

  - name: click
    description: Select a file, by its id.
    command: "click {id}"
    find:
      file: {in: state.files, where: it.id == args.id and not it.binned}
    require:
      - {check: not state.window.renaming, error: dialog_open, rule: 1}
    effects:
      - {set: state.window.selected, value: "{{ args.id }}"}
    text: *screen

  - name: type
    description: Replace the text of the focused entry.
    command: "type {text}"
    require:
      - {check: state.window.renaming, error: nothing_focused}
    effects:
      - {set: state.window.entry, value: "{{ args.text }}"}
    text: *screen

  - name: press
    description: Press a key. F2 renames, Delete moves to the bin, Enter confirms and Escape cancels.
    parameters:
      type: object
      properties:
        key: {enum: [F2, Delete, Enter, Escape]}
      required: [key]
    command: "press {key}"
    require:
      - {check: "args.key in ['Enter', 'Escape'] or not state.window.renaming", error: dialog_open, rule: 1}
      - {check: "args.key in ['Enter', 'Escape'] or state.window.selected", error: nothing_selected, rule: 2}
      - {check: "args.key in ['Enter', 'Escape'] or not state.files[state.window.selected].locked", error: file_locked, rule: 3}
      - check: "args.key != 'Enter' or not state.window.renaming or not state.files|values|rejectattr('id', 'eq', state.window.selected)|selectattr('name', 'eq', state.window.entry)|list"
        error: name_taken
        rule: 4
    effects:
      - {set: "state.files[state.window.selected].name", value: "{{ state.window.entry }}", when: args.key == 'Enter' and state.window.renaming}
      - {set: state.window.entry, value: "{{ state.files[state.window.selected].name }}", when: args.key == 'F2'}
      - {set: state.window.renaming, value: "{{ args.key == 'F2' }}"}
      - {set: "state.files[state.window.selected].binned", value: true, when: args.key == 'Delete'}
      - {set: state.window.selected, value: null, when: args.key == 'Delete'}
    text: *screen

success:
  - {name: the scan is renamed, check: state.files.f2.name == 'lease.pdf'}
  - {name: only the draft is in the bin, check: "state.files|values|selectattr('binned')|map(attribute='id')|list == ['f3']"}

variants:
  frozen_window: [fail stale_read on screenshot]
  read_only_disk: [fail forbidden on press when args.key == 'Enter']

demo: [click f2, press F2, type lease.pdf, press Enter, click f3, press Delete, screenshot]

tests:
  - name: a locked file stays, and the others move
    steps:
      - click f1
      - {action: press Delete, expect: [outcome == 'error', not changed]}
      - click f2
      - press F2
      - type lease.pdf
      - {action: press Enter, expect: "'lease.pdf' in text"}
      - click f3
      - {action: press Delete, expect: ["'old_draft' not in text", reward == 1]}

state:
  window: {selected: null, renaming: false, entry: ""}
  files:
    f1: {id: f1, name: budget.ods, locked: true, binned: false}
    f2: {id: f2, name: scan_0042.pdf, locked: false, binned: false}
    f3: {id: f3, name: old_draft.txt, locked: false, binned: false}
    f4: {id: f4, name: holiday.jpg, locked: false, binned: false}
