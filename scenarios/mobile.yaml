version: 1
name: mobile
domain: mobile
description: A phone's alarm clock, as an accessibility tree.
task: Switch off the Gym alarm, and add one alarm for 06:45.

rules:
  - Only what is on the screen can be tapped.
  - Typing needs a text field on the screen.
  - A new alarm needs a time such as 07:30.

tools:
  - name: look
    description: Read the screen.
    command: look
    text: &screen |
      {% if state.phone.screen == 'alarms' %}
      window "Clock"
        heading "Alarms"
      {% for alarm in state.alarms|values %}
        [{{ alarm.id }}] switch "{{ alarm.time }} {{ alarm.label }}" checked={{ alarm.enabled }}
      {% endfor %}
        [add] button "Add alarm"
      {% else %}
      window "Clock"
        heading "New alarm"
        [time] textfield "Time" value="{{ state.phone.draft }}" focused
        [save] button "Save"
        [cancel] button "Cancel"
      {% endif %}

  - name: tap
    description: Tap an element, by its id.
    command: "tap {id}"
    let:
      new_id: "'a' ~ (state.alarms|length + 1)"
    require:
      - check: "args.id in (['add'] + state.alarms|list if state.phone.screen == 'alarms' else ['time', 'save', 'cancel'])"
        error: no_such_element
        rule: 1
      - check: "args.id != 'save' or state.phone.draft|length == 5 and state.phone.draft[2] == ':'"
        error: bad_time
        rule: 3
    effects:
      - {set: "state.alarms[args.id].enabled", value: "{{ not state.alarms[args.id].enabled }}", when: args.id in state.alarms}
      - {set: state.phone.draft, value: "00:00", when: args.id == 'add'}
      - set: "state.alarms['a' ~ (state.alarms|length + 1)]"
        value: {id: "{{ new_id }}", time: "{{ state.phone.draft }}", label: Alarm, enabled: true}
        when: args.id == 'save'
      - {set: state.phone.screen, value: new_alarm, when: args.id == 'add'}
      - {set: state.phone.screen, value: alarms, when: "args.id in ['save', 'cancel']"}
    text: *screen

  - name: type
    description: Replace the text of the focused field.
    command: "type {text}"
    require:
      - {check: state.phone.screen == 'new_alarm', error: no_text_field, rule: 2}
    effects:
      - {set: state.phone.draft, value: "{{ args.text }}"}
    text: *screen

  - name: back
    description: Press the back button.
    command: back
    require: []
    effects:
      - {set: state.phone.screen, value: alarms}
    text: *screen

faults:
  app_crash:
    description: The app stops responding.
    text: |
      alertdialog "Clock keeps stopping"
        text "{{ open.message }}"
        button "Close app"

success:
  - {name: Gym is off, check: not state.alarms.a2.enabled}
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
      - {action: tap save, expect: "'alertdialog' in text"}
      - type 06:45
      - {action: tap save, expect: reward == 1}

state:
  phone: {screen: alarms, draft: "00:00"}
  alarms:
    a1: {id: a1, time: "07:30", label: Work, enabled: true}
    a2: {id: a2, time: "05:50", label: Gym, enabled: true}
    a3: {id: a3, time: "09:15", label: Weekend, enabled: false}
