version: 4
name: mobile
domain: mobile
description: A phone's alarm clock, as an accessibility tree.
task: Switch off the Gym alarm, and add one alarm for 06:45.

rules:
  - Only what is on the screen can be tapped.
  - Typing needs a text field on the screen.
  - A new alarm needs a time such as 07:30.

screens:
  rows: 8
  pages:
    alarms:
      title: Clock
      elements:
        - heading: Alarms
        - {switch: "{{ item.time }} {{ item.label }}", for: state.alarms, id: "{{ item.id }}", value: item.enabled}
        - {button: Add alarm, id: add, effects: [{set: state.phone.draft, value: "00:00"}], go: new_alarm}
        - {button: Settings, id: settings, go: settings}
    new_alarm:
      title: Clock
      elements:
        - heading: New alarm
        - {textfield: Time, id: time, value: state.phone.draft}
        - button: Save
          id: save
          require:
            - check: state.phone.draft|length == 5 and state.phone.draft[2] == ':' and (state.phone.draft[:2] ~ state.phone.draft[3:])|select('in', '0123456789')|list|length == 4 and state.phone.draft < '24' and state.phone.draft[3] < '6'
              error: bad_time
              rule: 3
          effects:
            - create: "state.alarms['a' ~ (state.alarms|length + 1)]"
              value: {id: "a{{ state.alarms|length + 1 }}", time: "{{ state.phone.draft }}", label: Alarm, enabled: true}
          go: back
        - {button: Cancel, id: cancel, go: back}
    settings:
      title: Clock
      elements:
        - heading: Settings
        - {switch: Vibrate, id: vibrate}
        - {spinner: Snooze length, id: snooze, value: state.phone.snooze, options: [5 minutes, 10 minutes]}
        - {link: Help, id: help}

faults:
  app_crash:
    description: The app stops responding.
    text: |
      alertdialog "Clock keeps stopping"
        text "{{ open.message }}"
        button "Close app"

success:
  - {name: Gym is off, check: not state.alarms.a2.enabled and state.alarms.a1 == initial.alarms.a1 and state.alarms.a3 == initial.alarms.a3}
  - {name: one alarm rings at 06:45, check: "state.alarms|values|selectattr('time', 'eq', '06:45')|selectattr('enabled')|list|length == 1"}

variants:
  double_tap: [fail duplicate_write on tap when args.id == 'save']
  crash: [fail app_crash on call 3]

demo: [look, tap a2, tap add, "type 06:45", tap save]

tests:
  - name: an alarm is saved only with a time
    steps:
      - tap a2
      - tap add
      - type soon
      - {action: tap save, expect: outcome == 'error'}
      - type 06:45
      - {action: tap save, expect: reward == 1}

state:
  phone: {draft: "00:00", snooze: 10 minutes}
  alarms:
    a1: {id: a1, time: "07:30", label: Work, enabled: true}
    a2: {id: a2, time: "05:50", label: Gym, enabled: true}
    a3: {id: a3, time: "09:15", label: Weekend, enabled: false}
