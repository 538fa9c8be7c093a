version: 1
name: household
domain: tools
description: A text game in a kitchen, with things to find, wash and put away.
task: Put a clean mug on the shelf.

rules:
  - You can only reach things at the place where you are.
  - Nothing can be taken from or put in a place that is closed.
  - You can hold one thing at a time.
  - Things are washed at the sink.

tools:
  - name: look
    description: Look around the room.
    command: look
    text: |
      You are at the {{ state.player.at }}. Around you are:
      {% for place in state.places|values %}
      - the {{ place.name }}
      {% endfor %}

  - name: go
    description: Walk to a place.
    command: ["go to {place}", "go to the {place}"]
    find: &the_place
      place: state.places[args.place]
    require: []
    effects:
      - {set: state.player.at, value: "{{ args.place }}"}
    text: &view |
      {% if place.closed %}
      The {{ place.name }} is closed.
      {% else %}
      At the {{ place.name }} you see:
      {% for thing in state.things|values|selectattr('at', 'eq', place.name) %}
      - a {{ thing.condition }} {{ thing.name }}
      {% else %}
      nothing.
      {% endfor %}
      {% endif %}

  - name: open
    description: Open a place.
    command: ["open {place}", "open the {place}"]
    find: *the_place
    require:
      - {check: state.player.at == place.name, error: out_of_reach, rule: 1, text: "You are not at the {{ place.name }}."}
    effects:
      - {set: place.closed, value: false}
    text: *view

  - name: take
    description: Pick a thing up.
    command: ["take {thing}", "take the {thing}"]
    find: &the_thing
      thing: state.things[args.thing]
    require:
      - {check: thing.at == state.player.at, error: out_of_reach, rule: 1, text: &unseen "You see no {{ args.thing }} here."}
      - {check: "not state.places[thing.at].closed", error: closed, rule: 2, text: *unseen}
      - {check: not state.player.holding, error: hands_full, rule: 3, text: Your hands are full.}
    effects:
      - {set: thing.at, value: hand}
      - {set: state.player.holding, value: "{{ thing.name }}"}
    text: "You pick up the {{ thing.condition }} {{ thing.name }}."

  - name: wash
    description: Wash the thing that you hold.
    command: ["wash {thing}", "wash the {thing}"]
    find: *the_thing
    require:
      - &held {check: thing.at == 'hand', error: not_held, text: "You are not holding the {{ thing.name }}."}
      - {check: state.player.at == 'sink', error: no_water, rule: 4, text: There is no water here.}
    effects:
      - {set: thing.condition, value: clean}
    text: "You rinse the {{ thing.name }}. It is now {{ thing.condition }}."

  - name: put
    description: Put down the thing that you hold.
    command: ["put down {thing}", "put down the {thing}"]
    find: *the_thing
    require:
      - *held
      - {check: "not state.places[state.player.at].closed", error: closed, rule: 2, text: "The {{ state.player.at }} is closed."}
    effects:
      - {set: thing.at, value: "{{ state.player.at }}"}
      - {set: state.player.holding, value: null}
    text: "You leave the {{ thing.name }} at the {{ state.player.at }}."

  - name: inventory
    description: See what you hold.
    command: inventory
    text: "{% if state.player.holding %}You hold the {{ state.player.holding }}.{% else %}Your hands are empty.{% endif %}"

faults:
  water_off:
    description: The water has been turned off.
    text: "Nothing happens. {{ open.message }}"

success:
  - {name: the mug is clean, check: state.things.mug.condition == 'clean'}
  - {name: the mug is on the shelf, check: state.things.mug.at == 'shelf'}

variants:
  dry_tap: [fail water_off on wash for 2 calls]
  butterfingers: [fail false_success on take]

demo: [look, go to cupboard, open cupboard, take mug, go to sink, wash mug, go to shelf, put down mug]

tests:
  - name: the mug must be found, then washed
    steps:
      - go to cupboard
      - {action: take mug, expect: outcome == 'error'}
      - {action: open cupboard, expect: "'dirty mug' in text"}
      - take mug
      - go to sink
      - {action: wash mug, expect: reward == 0.5}
      - go to shelf
      - {action: put down mug, expect: reward == 1}

state:
  player: {at: table, holding: null}
  places:
    table: {name: table, closed: false}
    cupboard: {name: cupboard, closed: true}
    fridge: {name: fridge, closed: true}
    sink: {name: sink, closed: false}
    shelf: {name: shelf, closed: false}
  things:
    mug: {name: mug, at: cupboard, condition: dirty}
    bowl: {name: bowl, at: cupboard, condition: clean}
    spoon: {name: spoon, at: table, condition: dirty}
    lemon: {name: lemon, at: fridge, condition: fresh}
    sponge: {name: sponge, at: sink, condition: damp}
    jar: {name: jar, at: shelf, condition: dusty}
