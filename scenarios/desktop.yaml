version: 4
name: desktop
domain: desktop
description: A desktop file manager with a rename dialog, as an accessibility tree.
task: Rename scan_0042.pdf to lease.pdf, and move old_draft.txt to the bin.

rules:
  - While a dialog is open, the window behind it takes no clicks.
  - Rename and Delete need a selected file.
  - A locked file cannot be renamed or deleted.
  - Two files cannot have the same name.

screens:
  pages:
    files:
      title: Documents - Files
      elements:
        - list: Files
          elements:
            - listitem: "{{ item.name }}"
              for: state.files
              when: not item.binned
              id: "{{ item.id }}"
              shows: "{% if item.id == state.window.selected %}selected{% endif %}"
              effects: [{set: state.window.selected, value: "{{ item.id }}"}]
        - button: Rename
          id: rename
          require: &changeable
            - {check: state.window.selected, error: nothing_selected, rule: 2}
            - {check: "not state.files[state.window.selected].locked", error: file_locked, rule: 3}
          effects: &prefill [{set: state.window.entry, value: "{{ state.files[state.window.selected].name }}"}]
          go: rename
        - button: Move to bin
          id: delete
          require: *changeable
          effects: &bin
            - {set: "state.files[state.window.selected].binned", value: true}
            - {set: state.window.selected, value: null}
        - {button: Open bin, id: bin, go: bin}
      keys:
        F2: {require: *changeable, effects: *prefill, go: rename}
        Delete: {require: *changeable, effects: *bin}
    rename:
      title: Rename
      dialog: true
      elements:
        - {entry: Name, id: name, value: state.window.entry}
        - button: OK
          id: ok
          require: &free
            - {check: state.window.entry|trim and '/' not in state.window.entry, error: bad_name, message: That is not a file name.}
            - {check: "not state.files|having(name=state.window.entry)|rejectattr('id', 'eq', state.window.selected)|list", error: name_taken, rule: 4}
          effects: &apply [{set: "state.files[state.window.selected].name", value: "{{ state.window.entry }}"}]
          go: back
        - {button: Cancel, id: cancel, go: back}
      keys:
        Enter: {require: *free, effects: *apply, go: back}
    bin:
      title: Bin - Files
      elements:
        - {button: "Restore {{ item.name }}", for: state.files, when: item.binned, effects: [{set: item.binned, value: false}]}
        - {button: Documents, go: files}

success:
  - {name: the scan is renamed, check: state.files.f2.name == 'lease.pdf' and state.files.f4.name == initial.files.f4.name}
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
  window: {selected: null, entry: ""}
  files:
    f1: {id: f1, name: budget.ods, locked: true, binned: false}
    f2: {id: f2, name: scan_0042.pdf, locked: false, binned: false}
    f3: {id: f3, name: old_draft.txt, locked: false, binned: false}
    f4: {id: f4, name: holiday.jpg, locked: false, binned: false}
