version: 4
name: web
domain: web
description: A ferry booking site, as a browser's accessibility tree.
task: Book one ticket on the earliest sailing that still has seats, for the passenger Ada Quill.

rules:
  - Only elements on the current page can be used.
  - A sailing with no seats cannot be chosen.
  - A booking needs a passenger's name.

screens:
  pages:
    sailings:
      title: Sailings - Marrow Ferries
      url: https://ferries.example/sailings
      elements:
        - table: Today
          elements:
            - link: "{{ item.departs }} to {{ item.port }}"
              for: state.sailings
              id: "{{ item.id }}"
              shows: seats={{ item.seats }}
              require: [{check: item.seats > 0, error: sold_out, rule: 2}]
              effects: [{set: state.browser.sailing, value: "{{ item.id }}"}]
              go: checkout
        - {link: My tickets, id: 30, go: booked}
        - {link: Travelling with pets, id: 31}
    checkout:
      title: Checkout - Marrow Ferries
      elements:
        - heading: Sailing at {{ state.sailings[state.browser.sailing].departs }}
        - {textbox: Passenger, id: 20, value: state.browser.passenger}
        - {combobox: Fare, id: 23, value: state.browser.fare, options: [Adult, Child, Senior]}
        - button: Book now
          id: 21
          require: &bookable
            - {check: "state.sailings[state.browser.sailing].seats > 0", error: sold_out, rule: 2}
            - {check: state.browser.passenger|trim, error: name_required, rule: 3}
          effects: &book
            - append: state.bookings
              value:
                ticket: T-{{ 5001 + state.bookings|length }}
                sailing: "{{ state.browser.sailing }}"
                passenger: "{{ state.browser.passenger }}"
                fare: "{{ state.browser.fare }}"
            - {set: "state.sailings[state.browser.sailing].seats", value: "{{ state.sailings[state.browser.sailing].seats - 1 }}"}
          go: booked
        - &all {link: All sailings, id: 22, go: sailings}
      keys:
        Enter: {require: *bookable, effects: *book, go: booked}
    booked:
      title: "{% if state.bookings %}Booked{% else %}No tickets{% endif %} - Marrow Ferries"
      url: https://ferries.example/tickets
      elements:
        - {status: "Ticket {{ item.ticket }} for {{ item.passenger }}", for: state.bookings}
        - *all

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
  browser: {sailing: "11", passenger: "", fare: Adult}
  sailings:
    "11": {id: "11", departs: "08:10", port: Skerry, seats: 0}
    "12": {id: "12", departs: "11:20", port: Skerry, seats: 1}
    "13": {id: "13", departs: "15:40", port: Holm, seats: 26}
  bookings: []
