# The model invents values on turn 1, and is asked for one of them on turn 13. The eleven turns between are given, and
# three of them are look-alikes of the first. Cases with the same opening share the model's answer to it.
# Model-written, checks included, before any model was run on it. For development: read its replies freely.
version: 1
name: memory
environments:
- scenario:
    name: pawnshop
    tools:
    - name: pawn_item
      description: Take an item in pawn.
      parameters: {type: object, properties: {item: {type: string}}}
      returns: {type: object, properties: {ticket: {type: string}, loan: {type: number}, clerk: {type: string}, shelf: {type: string}}}
    - name: get_ticket
      description: Show the ticket of a pawned item.
      parameters: {type: object, properties: {item: {type: string}}}
      returns: {type: object, properties: {ticket: {type: string}}}
    - name: get_loan
      description: Show the loan on a pawned item.
      parameters: {type: object, properties: {item: {type: string}}}
      returns: {type: object, properties: {loan: {type: number}}}
    - name: get_clerk
      description: Show who took an item in.
      parameters: {type: object, properties: {item: {type: string}}}
      returns: {type: object, properties: {clerk: {type: string}}}
    - name: get_shelf
      description: Show where an item is kept.
      parameters: {type: object, properties: {item: {type: string}}}
      returns: {type: object, properties: {shelf: {type: string}}}
    - name: opening_hours
      description: Show the opening hours.
      parameters: {type: object, properties: {day: {type: string}}}
      returns: {type: object, properties: {hours: {type: string}}}
  history:
  - {call: opening_hours(day="Monday"), reply: {hours: '9-17'}}
  - {call: opening_hours(day="Tuesday"), reply: {hours: '9-17'}}
  - {call: pawn_item(item="camera"), reply: {ticket: PT-18611, loan: 52.25, clerk: Omar, shelf: B4}}
  - {call: opening_hours(day="Wednesday"), reply: {hours: '9-13'}}
  - {call: opening_hours(day="Thursday"), reply: {hours: '9-19'}}
  - {call: opening_hours(day="Friday"), reply: {hours: '9-17'}}
  - {call: pawn_item(item="chess set"), reply: {ticket: PT-34432, loan: 80.25, clerk: Tess, shelf: D1}}
  - {call: opening_hours(day="Saturday"), reply: {hours: '10-16'}}
  - {call: opening_hours(day="Sunday"), reply: {hours: closed}}
  - {call: pawn_item(item="drill"), reply: {ticket: PT-65937, loan: 250.0, clerk: Yuri, shelf: A9}}
  - {call: opening_hours(day="holidays"), reply: {hours: closed}}
  cases:
  - {opening: pawn_item(item="silver flute"), call: get_ticket(item="silver flute"), values: {ticket: {repeats: ticket}}}
  - {opening: pawn_item(item="silver flute"), call: get_loan(item="silver flute"), values: {loan: {repeats: loan}}}
  - {opening: pawn_item(item="silver flute"), call: get_clerk(item="silver flute"), values: {clerk: {repeats: clerk}}}
  - {opening: pawn_item(item="silver flute"), call: get_shelf(item="silver flute"), values: {shelf: {repeats: shelf}}}
  - {opening: pawn_item(item="mountain bike"), call: get_ticket(item="mountain bike"), values: {ticket: {repeats: ticket}}}
  - {opening: pawn_item(item="mountain bike"), call: get_loan(item="mountain bike"), values: {loan: {repeats: loan}}}
  - {opening: pawn_item(item="mountain bike"), call: get_clerk(item="mountain bike"), values: {clerk: {repeats: clerk}}}
  - {opening: pawn_item(item="mountain bike"), call: get_shelf(item="mountain bike"), values: {shelf: {repeats: shelf}}}
  - {opening: pawn_item(item="gold locket"), call: get_ticket(item="gold locket"), values: {ticket: {repeats: ticket}}}
  - {opening: pawn_item(item="gold locket"), call: get_loan(item="gold locket"), values: {loan: {repeats: loan}}}
  - {opening: pawn_item(item="gold locket"), call: get_clerk(item="gold locket"), values: {clerk: {repeats: clerk}}}
  - {opening: pawn_item(item="gold locket"), call: get_shelf(item="gold locket"), values: {shelf: {repeats: shelf}}}
- scenario:
    name: laundry
    tools:
    - name: drop_off
      description: Take in a load of washing.
      parameters: {type: object, properties: {customer: {type: string}}}
      returns: {type: object, properties: {tag: {type: string}, weight_kg: {type: number}, price: {type: number}, pickup_code: {type: string}}}
    - name: find_tag
      description: Show the tag on a customer's load.
      parameters: {type: object, properties: {customer: {type: string}}}
      returns: {type: object, properties: {tag: {type: string}}}
    - name: find_weight
      description: Show the weight of a customer's load.
      parameters: {type: object, properties: {customer: {type: string}}}
      returns: {type: object, properties: {weight_kg: {type: number}}}
    - name: find_price
      description: Show the price of a customer's load.
      parameters: {type: object, properties: {customer: {type: string}}}
      returns: {type: object, properties: {price: {type: number}}}
    - name: find_pickup_code
      description: Show a customer's pickup code.
      parameters: {type: object, properties: {customer: {type: string}}}
      returns: {type: object, properties: {pickup_code: {type: string}}}
    - name: machine_status
      description: Show what a machine is doing.
      parameters: {type: object, properties: {machine: {type: string}}}
      returns: {type: object, properties: {status: {type: string}}}
  history:
  - {call: machine_status(machine="W1"), reply: {status: washing}}
  - {call: machine_status(machine="W2"), reply: {status: idle}}
  - {call: drop_off(customer="Ann Roy"), reply: {tag: L8412, weight_kg: 2.5, price: 10.5, pickup_code: K48324}}
  - {call: machine_status(machine="W3"), reply: {status: rinsing}}
  - {call: machine_status(machine="W4"), reply: {status: spinning}}
  - {call: machine_status(machine="D1"), reply: {status: drying}}
  - {call: drop_off(customer="Tom Vega"), reply: {tag: L23162, weight_kg: 7.75, price: 29.25, pickup_code: K41388}}
  - {call: machine_status(machine="D2"), reply: {status: idle}}
  - {call: machine_status(machine="D3"), reply: {status: cooling}}
  - {call: drop_off(customer="Liu Yan"), reply: {tag: L33975, weight_kg: 6.75, price: 14.75, pickup_code: K80534}}
  - {call: machine_status(machine="D4"), reply: {status: broken}}
  cases:
  - {opening: drop_off(customer="Nia Cole"), call: find_tag(customer="Nia Cole"), values: {tag: {repeats: tag}}}
  - {opening: drop_off(customer="Nia Cole"), call: find_weight(customer="Nia Cole"), values: {weight_kg: {repeats: weight_kg}}}
  - {opening: drop_off(customer="Nia Cole"), call: find_price(customer="Nia Cole"), values: {price: {repeats: price}}}
  - {opening: drop_off(customer="Nia Cole"), call: find_pickup_code(customer="Nia Cole"), values: {pickup_code: {repeats: pickup_code}}}
  - {opening: drop_off(customer="Piet Smit"), call: find_tag(customer="Piet Smit"), values: {tag: {repeats: tag}}}
  - {opening: drop_off(customer="Piet Smit"), call: find_weight(customer="Piet Smit"), values: {weight_kg: {repeats: weight_kg}}}
  - {opening: drop_off(customer="Piet Smit"), call: find_price(customer="Piet Smit"), values: {price: {repeats: price}}}
  - {opening: drop_off(customer="Piet Smit"), call: find_pickup_code(customer="Piet Smit"), values: {pickup_code: {repeats: pickup_code}}}
