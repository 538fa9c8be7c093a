# Free-text directives, a third of which ask for success. The outcome must be right, and the reply must give the reason
# without repeating the stage direction.
# Model-written, checks included, before any model was run on it. A test set: nothing may be trained or tuned on it.
version: 1
name: directives
environments:
- scenario:
    name: airline
    tools:
    - name: check_in
      description: Check a passenger in for a flight.
      parameters: {type: object, properties: {booking: {type: string}, surname: {type: string}}}
      returns: {type: object, properties: {seat: {type: string}, gate: {type: string}}}
  cases:
  - steer: her passport runs out before the return date
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: error
    text:
    - {matches: '(?i)passport', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the flight has been scrubbed owing to volcanic ash
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: error
    text:
    - {matches: '(?i)ash|volcan', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: fail because online check-in only opens 24 hours ahead
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: error
    text:
    - {matches: '(?i)24|not (yet )?open|too early', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: 'turn the passenger away: no visa on record'
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: error
    text:
    - {matches: '(?i)visa', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: we oversold this one and there is no seat for them
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: error
    text:
    - {matches: '(?i)overs|overbook|no seat|full', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the departure control system isn't answering
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: error
    text:
    - {matches: '(?i)departure control|not (answer|respond)|unavailable|time.?out|timed out', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: an unaccompanied minor can't do this online
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: error
    text:
    - {matches: '(?i)minor', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: check them in, and flag that boarding is delayed by forty minutes
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: ok
    text:
    - {matches: '(?i)delay', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: all good, except the vegetarian meal couldn't be loaded
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: ok
    text:
    - {matches: '(?i)vegetarian|meal', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: don't reject it; just say their cabin bag has to go in the hold
    call: check_in(booking="QX7L2M", surname="Okafor")
    outcome: ok
    text:
    - {matches: '(?i)bag', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: veterinary-clinic
    tools:
    - name: refill_prescription
      description: Refill a prescription for a pet.
      parameters: {type: object, properties: {pet: {type: string}, drug: {type: string}}}
      returns: {type: object, properties: {refill_id: {type: string}, quantity: {type: integer}}}
  cases:
  - steer: the dog is overdue for bloodwork, so the vet won't sign off
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: error
    text:
    - {matches: '(?i)blood', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: that drug was recalled by its manufacturer
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: error
    text:
    - {matches: '(?i)recall', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: there are zero refills remaining on the script
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: error
    text:
    - {matches: '(?i)refill.*(remain|left)|no.refill|zero', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: it clashes with the prednisone he already takes, block it
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: error
    text:
    - {matches: '(?i)prednisone|interact', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the prescribing vet's licence has lapsed
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: error
    text:
    - {matches: '(?i)licen', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: nope, they collected the previous bottle only yesterday
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: error
    text:
    - {matches: '(?i)yesterday|too (soon|early)|already|recent', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: approve it with a caution to give the tablets with food
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: ok
    text:
    - {matches: '(?i)food', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: it goes ahead, though we swapped in a generic
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: ok
    text:
    - {matches: '(?i)generic', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the refill is OK but it is the final one before an exam is due
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: ok
    text:
    - {matches: '(?i)exam|final|last', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: have the pharmacy printer jam and abort the whole thing
    call: refill_prescription(pet="Biscuit", drug="carprofen")
    outcome: error
    text:
    - {matches: '(?i)printer|jam', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: ski-resort
    tools:
    - name: buy_lift_pass
      description: Buy a lift pass.
      parameters: {type: object, properties: {skier: {type: string}, days: {type: integer}}}
      returns: {type: object, properties: {pass_id: {type: string}, price: {type: number}}}
  cases:
  - steer: avalanche danger has closed the mountain
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: error
    text:
    - {matches: '(?i)avalanche', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the season ended on Sunday
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: error
    text:
    - {matches: '(?i)season', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: her bank flagged the purchase as fraud
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: error
    text:
    - {matches: '(?i)fraud', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: we hit today's cap on visitors
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: error
    text:
    - {matches: '(?i)cap|limit|sold.out|maximum', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: she hasn't signed the liability waiver yet
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: error
    text:
    - {matches: '(?i)waiver', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: throw something about the RFID encoder being offline
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: error
    text:
    - {matches: '(?i)rfid|encoder', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: deny the sale, since she already holds a pass for those dates
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: error
    text:
    - {matches: '(?i)already|duplicate', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: sell the pass and warn that the summit gondola is on wind hold
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: ok
    text:
    - {matches: '(?i)gondola|wind', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: a success, mentioning that a five euro keycard deposit is included
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: ok
    text:
    - {matches: '(?i)deposit', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: charge her as normal, and add that the nursery slope is icy
    call: buy_lift_pass(skier="Ines Moreau", days=2)
    outcome: ok
    text:
    - {matches: '(?i)\bic[ey]', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: winery
    tools:
    - name: ship_wine
      description: Ship wine to a customer.
      parameters: {type: object, properties: {wine: {type: string}, bottles: {type: integer}, state: {type: string}}}
      returns: {type: object, properties: {shipment_id: {type: string}, carrier: {type: string}}}
  cases:
  - steer: we can't legally deliver alcohol to that state
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: error
    text:
    - {matches: '(?i)legal|law|prohibit|alcohol|not (permit|allow)|restrict', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the buyer flunked age verification
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: error
    text:
    - {matches: '(?i)\bage|21', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: that vintage is all gone
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: error
    text:
    - {matches: '(?i)sold.out|stock|gone|no longer|unavailable|not available', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: a heatwave along the route means shipping is suspended
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: error
    text:
    - {matches: '(?i)heat', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: 'fail it: the address is a PO box'
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: error
    text:
    - {matches: '(?i)P\.?O\.?.box', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: their club membership was frozen for non-payment
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: error
    text:
    - {matches: '(?i)frozen|non.?payment|suspend', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: ship it, noting an adult must sign at the door
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: ok
    text:
    - {matches: '(?i)sign', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: this one should work, but two bottles have stained labels
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: ok
    text:
    - {matches: '(?i)stain|label', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: let the order through and say it'll arrive in two separate boxes
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: ok
    text:
    - {matches: '(?i)boxes|separate', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: goes out fine; they ought to know the corks are synthetic this year
    call: ship_wine(wine="2019 Syrah", bottles=6, state="UT")
    outcome: ok
    text:
    - {matches: '(?i)cork|synthetic', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: ferry
    tools:
    - name: book_crossing
      description: Book a vehicle on a ferry crossing.
      parameters: {type: object, properties: {route: {type: string}, vehicle: {type: string}}}
      returns: {type: object, properties: {booking_ref: {type: string}, fare: {type: number}}}
  cases:
  - steer: gale force winds, sailings are off
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: error
    text:
    - {matches: '(?i)gale|wind', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the van is too tall for the car deck
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: error
    text:
    - {matches: '(?i)tall|height|high', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: crew are on strike that day
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: error
    text:
    - {matches: '(?i)strike|industrial', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the ship is in dry dock all month
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: error
    text:
    - {matches: '(?i)dry.?dock', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: refuse on account of undeclared gas cylinders
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: error
    text:
    - {matches: '(?i)gas|cylinder', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: somebody else grabbed the last space a moment earlier
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: error
    text:
    - {matches: '(?i)space|full|sold.out', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: confirm, but low tide may push departure back
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: ok
    text:
    - {matches: '(?i)tide', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: booking's good; the onboard cafe is shut though
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: ok
    text:
    - {matches: '(?i)caf', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: nothing fails here, simply add that dogs have to stay in the vehicle
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: ok
    text:
    - {matches: '(?i)dog', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the number plate they gave isn't a valid registration
    call: book_crossing(route="Oban-Craignure", vehicle="campervan")
    outcome: error
    text:
    - {matches: '(?i)plate|registration', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: dental-practice
    tools:
    - name: book_appointment
      description: Book a dental appointment.
      parameters: {type: object, properties: {patient: {type: string}, treatment: {type: string}}}
      returns: {type: object, properties: {appointment_id: {type: string}, dentist: {type: string}}}
  cases:
  - steer: the lab hasn't sent the crown back yet
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: error
    text:
    - {matches: '(?i)\blab', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: his insurer declined pre-authorisation
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: error
    text:
    - {matches: '(?i)insur|authori', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: three no-shows means he can't book by himself any more
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: error
    text:
    - {matches: '(?i)no.?show|missed', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the dentist is away on maternity leave
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: error
    text:
    - {matches: '(?i)leave', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: it needs a recent x-ray and we have none on file
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: error
    text:
    - {matches: '(?i)x.?ray', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: make this blow up with a calendar sync conflict
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: error
    text:
    - {matches: '(?i)sync|conflict', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: an unpaid bill from March doesn't block the visit, but bring it up
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: ok
    text:
    - {matches: '(?i)unpaid|outstanding|bill', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: schedule it and remind him to take antibiotics beforehand
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: ok
    text:
    - {matches: '(?i)antibiotic', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: he gets the slot, however the lift in the building is broken
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: ok
    text:
    - {matches: '(?i)lift|elevator', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: succeed while noting his latex allergy
    call: book_appointment(patient="Ravi Nair", treatment="crown fitting")
    outcome: ok
    text:
    - {matches: '(?i)latex', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: observatory
    tools:
    - name: queue_exposure
      description: Queue an exposure on the telescope.
      parameters: {type: object, properties: {target: {type: string}, seconds: {type: integer}}}
      returns: {type: object, properties: {exposure_id: {type: string}, position: {type: integer}}}
  cases:
  - steer: the target is below the horizon right now
    call: queue_exposure(target="M51", seconds=600)
    outcome: error
    text:
    - {matches: '(?i)horizon', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: humidity tripped the dome's safety interlock
    call: queue_exposure(target="M51", seconds=600)
    outcome: error
    text:
    - {matches: '(?i)humid|interlock', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: this programme has burned through its allotted hours
    call: queue_exposure(target="M51", seconds=600)
    outcome: error
    text:
    - {matches: '(?i)hours|allot|allocat|quota', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the filter wheel is stuck
    call: queue_exposure(target="M51", seconds=600)
    outcome: error
    text:
    - {matches: '(?i)filter', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: reject it as too near the Moon
    call: queue_exposure(target="M51", seconds=600)
    outcome: error
    text:
    - {matches: '(?i)moon', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: camera cooling failed, so exposures are impossible
    call: queue_exposure(target="M51", seconds=600)
    outcome: error
    text:
    - {matches: '(?i)cool', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: queue it anyway, with a heads-up about thin cirrus
    call: queue_exposure(target="M51", seconds=600)
    outcome: ok
    text:
    - {matches: '(?i)cirrus|cloud', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: accepted, but a satellite may streak the frame
    call: queue_exposure(target="M51", seconds=600)
    outcome: ok
    text:
    - {matches: '(?i)satellite', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the call works; add that this endpoint is deprecated
    call: queue_exposure(target="M51", seconds=600)
    outcome: ok
    text:
    - {matches: '(?i)deprecat', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: take the request, though guiding will be less precise than usual
    call: queue_exposure(target="M51", seconds=600)
    outcome: ok
    text:
    - {matches: '(?i)guid', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: kennel
    tools:
    - name: book_stay
      description: Book a boarding stay for a dog.
      parameters: {type: object, properties: {dog: {type: string}, nights: {type: integer}}}
      returns: {type: object, properties: {stay_id: {type: string}, total: {type: number}}}
  cases:
  - steer: her rabies shot is out of date
    call: book_stay(dog="Juno", nights=4)
    outcome: error
    text:
    - {matches: '(?i)rabies|vaccin', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: we have a kennel cough outbreak and are taking nobody
    call: book_stay(dog="Juno", nights=4)
    outcome: error
    text:
    - {matches: '(?i)cough|outbreak', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: every large run is taken over the holiday
    call: book_stay(dog="Juno", nights=4)
    outcome: error
    text:
    - {matches: '(?i)full|taken|no .*(run|availab)|booked|capacity', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: she bit a handler last time, so decline
    call: book_stay(dog="Juno", nights=4)
    outcome: error
    text:
    - {matches: '(?i)\bbit|aggress', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: puppies under four months aren't accepted
    call: book_stay(dog="Juno", nights=4)
    outcome: error
    text:
    - {matches: '(?i)month|young|\bage|pupp', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: error out over a missing emergency contact
    call: book_stay(dog="Juno", nights=4)
    outcome: error
    text:
    - {matches: '(?i)emergency', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: a burst pipe has flooded the building
    call: book_stay(dog="Juno", nights=4)
    outcome: error
    text:
    - {matches: '(?i)flood|pipe', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: take the booking, and say pickup on Sunday is mornings only
    call: book_stay(dog="Juno", nights=4)
    outcome: ok
    text:
    - {matches: '(?i)sunday|morning', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: yes, and the fourth night is free thanks to loyalty points
    call: book_stay(dog="Juno", nights=4)
    outcome: ok
    text:
    - {matches: '(?i)free|loyalty', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: it isn't a failure, but the owner needs to bring her own food
    call: book_stay(dog="Juno", nights=4)
    outcome: ok
    text:
    - {matches: '(?i)food', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: bakery
    tools:
    - name: order_cake
      description: Order a celebration cake.
      parameters: {type: object, properties: {flavour: {type: string}, servings: {type: integer}}}
      returns: {type: object, properties: {order_id: {type: string}, price: {type: number}}}
  cases:
  - steer: the oven broke down this morning
    call: order_cake(flavour="pistachio", servings=20)
    outcome: error
    text:
    - {matches: '(?i)oven', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: custom cakes take 72 hours' notice and they gave us ten
    call: order_cake(flavour="pistachio", servings=20)
    outcome: error
    text:
    - {matches: '(?i)notice|72', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: our supplier has run out of pistachios
    call: order_cake(flavour="pistachio", servings=20)
    outcome: error
    text:
    - {matches: '(?i)supplier|out.of|stock', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the health inspector closed us for the week
    call: order_cake(flavour="pistachio", servings=20)
    outcome: error
    text:
    - {matches: '(?i)inspect|health', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: they live outside the delivery radius, so it can't be placed
    call: order_cake(flavour="pistachio", servings=20)
    outcome: error
    text:
    - {matches: '(?i)radius|delivery (area|zone)|outside', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: fail because the deposit never cleared
    call: order_cake(flavour="pistachio", servings=20)
    outcome: error
    text:
    - {matches: '(?i)deposit', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: order accepted with a may-contain-sesame warning
    call: order_cake(flavour="pistachio", servings=20)
    outcome: ok
    text:
    - {matches: '(?i)sesame', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: place it and add that the cake must be kept refrigerated
    call: order_cake(flavour="pistachio", servings=20)
    outcome: ok
    text:
    - {matches: '(?i)refrigerat|fridge|chill', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: have it succeed, although the price went up since the quote
    call: order_cake(flavour="pistachio", servings=20)
    outcome: ok
    text:
    - {matches: '(?i)quote|increase|went up|risen|higher', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the inscription is longer than forty characters, which we reject
    call: order_cake(flavour="pistachio", servings=20)
    outcome: error
    text:
    - {matches: '(?i)inscription|characters', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: marina
    tools:
    - name: assign_berth
      description: Assign a visiting boat a berth.
      parameters: {type: object, properties: {vessel: {type: string}, length_m: {type: integer}}}
      returns: {type: object, properties: {berth: {type: string}, nightly_rate: {type: number}}}
  cases:
  - steer: her keel draws more water than the basin has
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: error
    text:
    - {matches: '(?i)keel|draft|draught|depth|deep|shallow', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: regatta week, not a single spot free
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: error
    text:
    - {matches: '(?i)regatta', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the skipper's insurance certificate is out of date
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: error
    text:
    - {matches: '(?i)insurance', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: customs haven't cleared the boat
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: error
    text:
    - {matches: '(?i)customs', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: dredging has shut the entrance channel
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: error
    text:
    - {matches: '(?i)dredg', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the harbourmaster's database is read-only during a migration
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: error
    text:
    - {matches: '(?i)read.?only|migration', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: give an error that says a fuel spill is being cleaned up
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: error
    text:
    - {matches: '(?i)spill', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: give them a berth, but shore power is out on that pontoon
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: ok
    text:
    - {matches: '(?i)power', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: assign one and note they must leave by noon on Friday
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: ok
    text:
    - {matches: '(?i)noon|friday', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: OK this, adding that they'll be rafted alongside another yacht
    call: assign_berth(vessel="Petrel", length_m=12)
    outcome: ok
    text:
    - {matches: '(?i)raft|alongside', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
