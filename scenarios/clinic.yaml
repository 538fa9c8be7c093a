version: 1
name: clinic
domain: tools
description: A vet's front desk, with visits to book, move and pay for.
task: Book Biscuit (pet_204) the earliest free slot with Dr Amari, then settle his owner's unpaid bill.

rules:
  - A slot can only be booked while it is free.
  - A pet must be vaccinated before it can be booked in.
  - Only booked visits can be cancelled or moved.
  - A visit can be moved twice at most.
  - A bill that is paid cannot be paid again.

tools:
  - name: get_pet
    description: Get a pet's record.
    parameters:
      type: object
      properties:
        pet_id: {type: string}
      required: [pet_id]
    find:
      pet: state.pets[args.pet_id]
    result: "{{ pet }}"

  - name: list_free_slots
    description: List a vet's free slots, earliest first.
    parameters:
      type: object
      properties:
        vet: {enum: [Amari, Lund]}
      required: [vet]
    let:
      slots: state.slots|values|selectattr('vet', 'eq', args.vet)|selectattr('free')|list
    result: {count: "{{ slots|length }}", slots: "{{ slots }}"}

  - name: book_visit
    description: Book a visit in a free slot.
    parameters:
      type: object
      properties:
        pet_id: {type: string}
        slot_id: {type: string}
        reason: {type: string}
      required: [pet_id, slot_id, reason]
    find:
      pet: state.pets[args.pet_id]
      slot: state.slots[args.slot_id]
    let:
      new_id: "'visit_' ~ (901 + state.visits|length)"
    require:
      - {check: slot.free, error: slot_taken, rule: 1}
      - {check: pet.vaccinated, error: not_vaccinated, status: 422, rule: 2}
    effects:
      - {set: slot.free, value: false}
      - create: state.visits[new_id]
        value:
          visit_id: "{{ new_id }}"
          pet_id: "{{ args.pet_id }}"
          slot_id: "{{ args.slot_id }}"
          reason: "{{ args.reason }}"
          status: booked
          moves: 0
    result: "{{ state.visits[new_id] }}"

  - name: move_visit
    description: Move a booked visit to another slot.
    parameters:
      type: object
      properties:
        visit_id: {type: string}
        slot_id: {type: string}
      required: [visit_id, slot_id]
    find:
      visit: state.visits[args.visit_id]
      slot: state.slots[args.slot_id]
    require:
      - {check: visit.status == 'booked', error: visit_not_booked, rule: 3}
      - {check: visit.moves < 2, error: limit_reached, rule: 4}
      - {check: slot.free, error: slot_taken, rule: 1}
    effects:
      - {set: "state.slots[visit.slot_id].free", value: true}
      - {set: slot.free, value: false}
      - {set: visit.slot_id, value: "{{ args.slot_id }}"}
      - {set: visit.moves, value: "{{ visit.moves + 1 }}"}
    result: "{{ visit }}"

  - name: cancel_visit
    description: Cancel a booked visit and free its slot.
    parameters:
      type: object
      properties:
        visit_id: {type: string}
      required: [visit_id]
    find:
      visit: state.visits[args.visit_id]
    require:
      - {check: visit.status == 'booked', error: visit_not_booked, rule: 3}
    effects:
      - {set: visit.status, value: cancelled}
      - {set: "state.slots[visit.slot_id].free", value: true}
    result: "{{ visit }}"

  - name: list_bills
    description: List an owner's bills.
    parameters:
      type: object
      properties:
        owner: {type: string}
      required: [owner]
    let:
      bills: state.bills|values|selectattr('owner', 'eq', args.owner)|list
    result: "{{ bills }}"

  - name: pay_bill
    description: Pay a bill with the card on file.
    parameters:
      type: object
      properties:
        bill_id: {type: string}
      required: [bill_id]
    find:
      bill: state.bills[args.bill_id]
    require:
      - {check: bill.status == 'unpaid', error: already_paid, rule: 5}
    open:
      receipt: {type: string, pattern: "^RC-[0-9]{5}$"}
      message: {type: string, minLength: 4}
    effects:
      - {set: bill.status, value: paid}
      - {set: bill.receipt, value: "{{ open.receipt }}"}
    result:
      bill_id: "{{ bill.bill_id }}"
      status: "{{ bill.status }}"
      receipt: "{{ open.receipt }}"
      message: "{{ open.message }}"

success:
  - {name: Biscuit has the earliest slot, check: "state.visits|values|selectattr('pet_id', 'eq', 'pet_204')|map(attribute='slot_id')|list == ['slot_13']"}
  - {name: the bill is paid, check: state.bills.bill_55.status == 'paid'}

variants:
  double_booking: [fail duplicate_write on book_visit when args.slot_id == 'slot_13']
  unpaid_after_all: [fail false_success on pay_bill]

tests:
  - name: a booked slot is no longer free
    steps:
      - {action: 'book_visit(pet_id="pet_204", slot_id="slot_13", reason="limping")', expect: reply.status == 'booked'}
      - {action: 'list_free_slots(vet="Amari")', expect: reply.count == 1}
      - {action: 'pay_bill(bill_id="bill_55")', expect: reward == 1}

demo:
  - get_pet(pet_id="pet_204")
  - list_free_slots(vet="Amari")
  - book_visit(pet_id="pet_204", slot_id="slot_11", reason="limping")
  - book_visit(pet_id="pet_204", slot_id="slot_13", reason="limping")
  - list_bills(owner="Iris Mensah")
  - pay_bill(bill_id="bill_55")

state:
  pets:
    pet_201: {pet_id: pet_201, name: Juniper, species: cat, born: "2019-04-02", weight_kg: 4.1, vaccinated: true, owner: Otto Brandt, allergies: []}
    pet_202: {pet_id: pet_202, name: Moss, species: rabbit, born: "2023-09-17", weight_kg: 1.8, vaccinated: false, owner: Lena Duarte, allergies: []}
    pet_203: {pet_id: pet_203, name: Captain, species: dog, born: "2016-01-30", weight_kg: 31.5, vaccinated: true, owner: Sanjay Rao, allergies: [penicillin]}
    pet_204: {pet_id: pet_204, name: Biscuit, species: dog, born: "2021-06-11", weight_kg: 12.4, vaccinated: true, owner: Iris Mensah, allergies: [chicken]}
    pet_205: {pet_id: pet_205, name: Pepper, species: cat, born: "2024-02-25", weight_kg: 3.2, vaccinated: false, owner: Iris Mensah, allergies: []}
    pet_206: {pet_id: pet_206, name: Tango, species: parrot, born: "2012-11-08", weight_kg: 0.4, vaccinated: true, owner: Yuki Mori, allergies: []}
    pet_207: {pet_id: pet_207, name: Olive, species: dog, born: "2018-08-19", weight_kg: 22.7, vaccinated: true, owner: Otto Brandt, allergies: [grain, wool]}
    pet_208: {pet_id: pet_208, name: Sprout, species: ferret, born: "2022-03-05", weight_kg: 1.1, vaccinated: true, owner: Lena Duarte, allergies: []}
  slots:
    slot_11: {slot_id: slot_11, vet: Amari, date: "2027-03-01", time: "09:00", free: false}
    slot_12: {slot_id: slot_12, vet: Lund, date: "2027-03-01", time: "09:30", free: true}
    slot_13: {slot_id: slot_13, vet: Amari, date: "2027-03-01", time: "14:15", free: true}
    slot_14: {slot_id: slot_14, vet: Lund, date: "2027-03-02", time: "10:45", free: false}
    slot_15: {slot_id: slot_15, vet: Amari, date: "2027-03-02", time: "11:30", free: false}
    slot_16: {slot_id: slot_16, vet: Lund, date: "2027-03-03", time: "08:45", free: true}
    slot_17: {slot_id: slot_17, vet: Amari, date: "2027-03-04", time: "16:00", free: true}
    slot_18: {slot_id: slot_18, vet: Lund, date: "2027-03-04", time: "13:00", free: false}
    slot_19: {slot_id: slot_19, vet: Lund, date: "2027-03-05", time: "15:30", free: true}
  visits:
    visit_901: {visit_id: visit_901, pet_id: pet_201, slot_id: slot_11, reason: yearly check, status: booked, moves: 0}
    visit_902: {visit_id: visit_902, pet_id: pet_203, slot_id: slot_14, reason: sore ear, status: booked, moves: 2}
    visit_903: {visit_id: visit_903, pet_id: pet_206, slot_id: slot_15, reason: beak trim, status: booked, moves: 1}
    visit_904: {visit_id: visit_904, pet_id: pet_207, slot_id: slot_12, reason: itchy skin, status: cancelled, moves: 0}
    visit_905: {visit_id: visit_905, pet_id: pet_208, slot_id: slot_18, reason: booster, status: booked, moves: 0}
  bills:
    bill_51: {bill_id: bill_51, owner: Otto Brandt, amount: 64.5, status: paid, receipt: RC-40117}
    bill_52: {bill_id: bill_52, owner: Sanjay Rao, amount: 212.75, status: unpaid}
    bill_53: {bill_id: bill_53, owner: Iris Mensah, amount: 38.2, status: paid, receipt: RC-40152}
    bill_54: {bill_id: bill_54, owner: Yuki Mori, amount: 27.9, status: paid, receipt: RC-40188}
    bill_55: {bill_id: bill_55, owner: Iris Mensah, amount: 91.4, status: unpaid}
    bill_56: {bill_id: bill_56, owner: Lena Duarte, amount: 45.6, status: unpaid}
