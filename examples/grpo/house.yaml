name: house
description: Machines to start and stop, and openings to open and close. `serve --tasks` deals its tasks.
rules:
  - A broken machine cannot be started.
state:
  machines:
    fan: {status: idle, room: bedroom}
    radio: {status: running, room: kitchen}
    heater: {status: idle, room: study}
    pump: {status: broken, room: cellar}
    oven: {status: running, room: kitchen}
    printer: {status: idle, room: study}
    dryer: {status: running, room: cellar}
    kettle: {status: idle, room: kitchen}
    drill: {status: broken, room: garage}
    boiler: {status: running, room: attic}
  openings:
    door: {status: closed, room: hall}
    window: {status: open, room: bedroom}
    gate: {status: closed, room: garden}
    hatch: {status: open, room: attic}
    vent: {status: closed, room: kitchen}
    skylight: {status: open, room: study}
tools:
  - name: check
    command: "check {machine}"
    find: &machine {machine: "state.machines[args.machine]"}
    text: "It is {{ machine.status }}, in the {{ machine.room }}."
  - name: start
    command: "start {machine}"
    find: *machine
    require: [{check: machine.status != 'broken', error: broken, rule: 1, text: It is broken.}]
    effects: [{set: machine.status, value: running}]
    text: It is running.
  - name: stop
    command: "stop {machine}"
    find: *machine
    effects: [{set: machine.status, value: idle, when: machine.status == 'running'}]
    text: "It is {{ machine.status }}."
  - name: inspect
    command: "inspect {opening}"
    find: &opening {opening: "state.openings[args.opening]"}
    text: "It is {{ opening.status }}, in the {{ opening.room }}."
  - name: open
    command: "open {opening}"
    find: *opening
    effects: [{set: opening.status, value: open}]
    text: It is open.
  - name: close
    command: "close {opening}"
    find: *opening
    effects: [{set: opening.status, value: closed}]
    text: It is closed.
