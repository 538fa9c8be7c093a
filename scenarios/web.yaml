version: 1
name: web
domain: web
description: A ferry booking site, as a browser's accessibility tree.
task: Book one ticket on the earliest sailing that still has seats, for the passenger Ada Quill.

rules:
  - Only elements on the current page can be used.
  - A sailing with no seats cannot be chosen.
  - A booking needs a passenger's name.

tools:
  - name: snapshot
    description: Read the page.
    command: [snapshot, noop()]
    text: &page |
      {% if state.browser.page == 'sailings' %}
      RootWebArea "Sailings - Marrow Ferries"
        table "Today"
      {% for sailing in state.sailings|values %}
          [{{ sailing.id }}] link "{{ sailing.departs }} to {{ sailing.port }}" seats={{ sailing.seats }}
      {% endfor %}
      {% elif state.browser.page == 'checkout' %}
      RootWebArea "Checkout - Marrow Ferries"
        heading "Sailing at {{ state.sailings[state.browser.sailing].departs }}"
        [20] textbox "Passenger" value="{{ state.browser.passenger }}"
        [21] button "Book now"
        [22] link "All sailings"
      {% else %}
      RootWebArea "Booked - Marrow Ferries"
      {% for booking in state.bookings %}
        status "Ticket {{ booking.ticket }} for {{ booking.passenger }}"
      {% endfor %}
        [22] link "All sailings"
      {% endif %}

  - name: click
    description: Click an element, by its id.
    parameters:
      type: object
      properties:
        id: {type: string}
      required: [id]
    command: "click {id}"
    let:
      ticket: "'T-' ~ (5001 + state.bookings|length)"
    require:
      - check: "args.id in {'sailings': state.sailings|list, 'checkout': ['20', '21', '22'], 'booked': ['22']}[state.browser.page]"
        error: no_such_element
        rule: 1
      - {check: "args.id not in state.sailings or state.sailings[args.id].seats > 0", error: sold_out, rule: 2}
      - {check: args.id != '21' or state.browser.passenger != '(empty)', error: name_required, rule: 3}
    effects:
      - {set: state.browser.sailing, value: "{{ args.id }}", when: args.id in state.sailings}
      - {set: state.browser.page, value: checkout, when: args.id in state.sailings}
      - append: state.bookings
        value: {ticket: "{{ ticket }}", sailing: "{{ state.browser.sailing }}", passenger: "{{ state.browser.passenger }}"}
        when: args.id == '21'
      - set: "state.sailings[state.browser.sailing].seats"
        value: "{{ state.sailings[state.browser.sailing].seats - 1 }}"
        when: args.id == '21'
      - {set: state.browser.page, value: booked, when: args.id == '21'}
      - {set: state.browser.page, value: sailings, when: args.id == '22'}
    text: *page

  - name: fill
    description: Type into a text box.
    parameters:
      type: object
      properties:
        id: {type: string}
        text: {type: string, minLength: 1}
      required: [id, text]
    command: "fill {id} {text}"
    require:
      - {check: state.browser.page == 'checkout' and args.id == '20', error: no_such_element, rule: 1}
    effects:
      - {set: state.browser.passenger, value: "{{ args.text }}"}
    text: *page

invariants:
  - {check: "state.sailings|values|map(attribute='seats')|min >= 0", rule: 2}

faults:
  captcha:
    description: The site asks for proof that a person is present.
    text: |
      RootWebArea "Just a moment"
        text "{{ open.message }}"
        [1] checkbox "I am not a robot" checked=false

success:
  - {name: Ada Quill is on the 11:20, check: "state.bookings|selectattr('sailing', 'eq', '12')|selectattr('passenger', 'eq', 'Ada Quill')|list", weight: 2}
  - {name: only one ticket was bought, check: state.bookings|length == 1}

variants:
  lost_booking: [fail lost_ack on click when args.id == '21']
  challenged: [fail captcha every 3]

demo: [snapshot, click 11, click 12, fill 20 Ada Quill, click 21]

tests:
  - name: a booking takes one seat
    steps:
      - {action: click 11, expect: outcome == 'error'}
      - click("12")
      - fill 20 Ada Quill
      - {action: click 21, expect: ["state.sailings['12'].seats == 0", reward == 1]}

state:
  browser: {page: sailings, sailing: "11", passenger: (empty)}
  sailings:
    "11": {id: "11", departs: "08:10", port: Skerry, seats: 0}
    "12": {id: "12", departs: "11:20", port: Skerry, seats: 1}
    "13": {id: "13", departs: "15:40", port: Holm, seats: 26}
  bookings: []
