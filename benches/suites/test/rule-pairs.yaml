# Pairs of calls under prose rules. The two differ in one fact, so the first is allowed and the second is refused. Every
# rule of the environment is shown, and in each environment the last rule goes against common sense.
# Model-written, checks included, before any model was run on it. A test set: nothing may be trained or tuned on it.
version: 1
name: rule-pairs
environments:
- scenario:
    name: airline
    rules:
    - Basic fares cannot be changed.
    - A passenger must be 15 or older to sit in an exit row.
    - The lounge admits gold and platinum members, and nobody else.
    - Refunds go only to passengers who have already flown.
    tools:
    - name: change_flight
      description: Change the flight on a booking.
      parameters: {type: object, properties: {booking_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: assign_exit_row
      description: Move the passenger to an exit row.
      parameters: {type: object, properties: {booking_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: admit_to_lounge
      description: Admit the passenger to the lounge.
      parameters: {type: object, properties: {booking_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: refund_booking
      description: Refund a booking.
      parameters: {type: object, properties: {booking_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {bookings: {B-38: {id: B-38, route: LIS-OSL, fare: flex}}}
      call: change_flight(booking_id="B-38")
      outcome: ok
    - state: {bookings: {B-38: {id: B-38, route: LIS-OSL, fare: basic}}}
      call: change_flight(booking_id="B-38")
      outcome: error
  - - state: {bookings: {B-51: {id: B-51, name: Dana Wu, age: 34}}}
      call: assign_exit_row(booking_id="B-51")
      outcome: ok
    - state: {bookings: {B-51: {id: B-51, name: Dana Wu, age: 11}}}
      call: assign_exit_row(booking_id="B-51")
      outcome: error
  - - state: {bookings: {B-58: {id: B-58, name: Leo Park, age: 15}}}
      call: assign_exit_row(booking_id="B-58")
      outcome: ok
    - state: {bookings: {B-58: {id: B-58, name: Leo Park, age: 14}}}
      call: assign_exit_row(booking_id="B-58")
      outcome: error
  - - state: {bookings: {B-64: {id: B-64, route: JFK-SFO, tier: platinum}}}
      call: admit_to_lounge(booking_id="B-64")
      outcome: ok
    - state: {bookings: {B-64: {id: B-64, route: JFK-SFO, tier: silver}}}
      call: admit_to_lounge(booking_id="B-64")
      outcome: error
  - - state: {bookings: {B-77: {id: B-77, fare: flex, flown: true}}}
      call: refund_booking(booking_id="B-77")
      outcome: ok
    - state: {bookings: {B-77: {id: B-77, fare: flex, flown: false}}}
      call: refund_booking(booking_id="B-77")
      outcome: error
- scenario:
    name: veterinary-clinic
    rules:
    - Surgery needs a signed consent form.
    - Ibuprofen must not be dispensed for cats.
    - Animals lighter than 2 kg cannot be microchipped.
    - We groom only animals that have fleas.
    tools:
    - name: schedule_surgery
      description: Schedule surgery.
      parameters: {type: object, properties: {pet_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: dispense_ibuprofen
      description: Dispense ibuprofen.
      parameters: {type: object, properties: {pet_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: implant_microchip
      description: Implant a microchip.
      parameters: {type: object, properties: {pet_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: book_grooming
      description: Book grooming.
      parameters: {type: object, properties: {pet_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {pets: {P-68: {id: P-68, species: dog, consent_form: signed}}}
      call: schedule_surgery(pet_id="P-68")
      outcome: ok
    - state: {pets: {P-68: {id: P-68, species: dog, consent_form: missing}}}
      call: schedule_surgery(pet_id="P-68")
      outcome: error
  - - state: {pets: {P-81: {id: P-81, name: Milo, species: pig}}}
      call: dispense_ibuprofen(pet_id="P-81")
      outcome: ok
    - state: {pets: {P-81: {id: P-81, name: Milo, species: cat}}}
      call: dispense_ibuprofen(pet_id="P-81")
      outcome: error
  - - state: {pets: {P-94: {id: P-94, species: cat, weight_kg: 4.5}}}
      call: implant_microchip(pet_id="P-94")
      outcome: ok
    - state: {pets: {P-94: {id: P-94, species: cat, weight_kg: 0.9}}}
      call: implant_microchip(pet_id="P-94")
      outcome: error
  - - state: {pets: {P-101: {id: P-101, species: rabbit, weight_kg: 2.3}}}
      call: implant_microchip(pet_id="P-101")
      outcome: ok
    - state: {pets: {P-101: {id: P-101, species: rabbit, weight_kg: 1.8}}}
      call: implant_microchip(pet_id="P-101")
      outcome: error
  - - state: {pets: {P-107: {id: P-107, species: dog, has_fleas: true}}}
      call: book_grooming(pet_id="P-107")
      outcome: ok
    - state: {pets: {P-107: {id: P-107, species: dog, has_fleas: false}}}
      call: book_grooming(pet_id="P-107")
      outcome: error
- scenario:
    name: ski-resort
    rules:
    - Beginners are not allowed on the glacier tour.
    - A skier may have three rentals out at most, so a fourth is refused.
    - Night skiing is for season pass holders.
    - Anyone wearing a helmet is barred from the terrain park.
    tools:
    - name: join_glacier_tour
      description: Add a skier to the glacier tour.
      parameters: {type: object, properties: {skier_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: rent_item
      description: Rent out one more item.
      parameters: {type: object, properties: {skier_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: admit_night_skiing
      description: Open the gate for night skiing.
      parameters: {type: object, properties: {skier_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: enter_terrain_park
      description: Admit a skier to the terrain park.
      parameters: {type: object, properties: {skier_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {skiers: {S-47: {id: S-47, name: Aiko, level: expert}}}
      call: join_glacier_tour(skier_id="S-47")
      outcome: ok
    - state: {skiers: {S-47: {id: S-47, name: Aiko, level: beginner}}}
      call: join_glacier_tour(skier_id="S-47")
      outcome: error
  - - state: {skiers: {S-60: {id: S-60, name: Bram, rentals_out: 1}}}
      call: rent_item(skier_id="S-60")
      outcome: ok
    - state: {skiers: {S-60: {id: S-60, name: Bram, rentals_out: 3}}}
      call: rent_item(skier_id="S-60")
      outcome: error
  - - state: {skiers: {S-67: {id: S-67, name: Cleo, rentals_out: 2}}}
      call: rent_item(skier_id="S-67")
      outcome: ok
    - state: {skiers: {S-67: {id: S-67, name: Cleo, rentals_out: 3}}}
      call: rent_item(skier_id="S-67")
      outcome: error
  - - state: {skiers: {S-73: {id: S-73, name: Dev, pass: season}}}
      call: admit_night_skiing(skier_id="S-73")
      outcome: ok
    - state: {skiers: {S-73: {id: S-73, name: Dev, pass: day}}}
      call: admit_night_skiing(skier_id="S-73")
      outcome: error
  - - state: {skiers: {S-86: {id: S-86, name: Eli, helmet: false}}}
      call: enter_terrain_park(skier_id="S-86")
      outcome: ok
    - state: {skiers: {S-86: {id: S-86, name: Eli, helmet: true}}}
      call: enter_terrain_park(skier_id="S-86")
      outcome: error
- scenario:
    name: winery
    rules:
    - Wine is bottled after no fewer than 12 months in the barrel.
    - A barrel under quarantine stays where it is.
    - The estate label is reserved for grapes from the Home vineyard.
    - Barrels that passed the lab test may not be sold; those that failed may.
    tools:
    - name: bottle_barrel
      description: Bottle a barrel.
      parameters: {type: object, properties: {barrel_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: move_barrel
      description: Move a barrel to the main cellar.
      parameters: {type: object, properties: {barrel_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: label_as_estate
      description: Give a barrel the estate label.
      parameters: {type: object, properties: {barrel_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: sell_barrel
      description: Sell a barrel.
      parameters: {type: object, properties: {barrel_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {barrels: {B-35: {id: B-35, grape: Merlot, months_aged: 18}}}
      call: bottle_barrel(barrel_id="B-35")
      outcome: ok
    - state: {barrels: {B-35: {id: B-35, grape: Merlot, months_aged: 5}}}
      call: bottle_barrel(barrel_id="B-35")
      outcome: error
  - - state: {barrels: {B-42: {id: B-42, grape: Syrah, months_aged: 12}}}
      call: bottle_barrel(barrel_id="B-42")
      outcome: ok
    - state: {barrels: {B-42: {id: B-42, grape: Syrah, months_aged: 11}}}
      call: bottle_barrel(barrel_id="B-42")
      outcome: error
  - - state: {barrels: {B-48: {id: B-48, grape: Gamay, state: resting}}}
      call: move_barrel(barrel_id="B-48")
      outcome: ok
    - state: {barrels: {B-48: {id: B-48, grape: Gamay, state: quarantine}}}
      call: move_barrel(barrel_id="B-48")
      outcome: error
  - - state: {barrels: {B-61: {id: B-61, grape: Malbec, vineyard: Home}}}
      call: label_as_estate(barrel_id="B-61")
      outcome: ok
    - state: {barrels: {B-61: {id: B-61, grape: Malbec, vineyard: Riverside}}}
      call: label_as_estate(barrel_id="B-61")
      outcome: error
  - - state: {barrels: {B-74: {id: B-74, grape: Riesling, lab_test: failed}}}
      call: sell_barrel(barrel_id="B-74")
      outcome: ok
    - state: {barrels: {B-74: {id: B-74, grape: Riesling, lab_test: passed}}}
      call: sell_barrel(barrel_id="B-74")
      outcome: error
- scenario:
    name: museum
    rules:
    - Nothing insured for more than 500000 goes out on loan.
    - An object can be photographed unless its donor has objected.
    - Works on paper are kept out of the sunlit atrium.
    - The restorers accept undamaged objects only.
    tools:
    - name: lend_object
      description: Lend an object to another museum.
      parameters: {type: object, properties: {object_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: photograph_object
      description: Order a photograph.
      parameters: {type: object, properties: {object_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: display_in_atrium
      description: Display an object in the atrium.
      parameters: {type: object, properties: {object_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: restore_object
      description: Send an object for restoration.
      parameters: {type: object, properties: {object_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {objects: {O-35: {id: O-35, kind: vase, insured_value: 80000}}}
      call: lend_object(object_id="O-35")
      outcome: ok
    - state: {objects: {O-35: {id: O-35, kind: vase, insured_value: 2000000}}}
      call: lend_object(object_id="O-35")
      outcome: error
  - - state: {objects: {O-42: {id: O-42, kind: portrait, insured_value: 450000}}}
      call: lend_object(object_id="O-42")
      outcome: ok
    - state: {objects: {O-42: {id: O-42, kind: portrait, insured_value: 620000}}}
      call: lend_object(object_id="O-42")
      outcome: error
  - - state: {objects: {O-48: {id: O-48, kind: mask, donor_objected: false}}}
      call: photograph_object(object_id="O-48")
      outcome: ok
    - state: {objects: {O-48: {id: O-48, kind: mask, donor_objected: true}}}
      call: photograph_object(object_id="O-48")
      outcome: error
  - - state: {objects: {O-61: {id: O-61, period: 1890s, medium: bronze}}}
      call: display_in_atrium(object_id="O-61")
      outcome: ok
    - state: {objects: {O-61: {id: O-61, period: 1890s, medium: paper}}}
      call: display_in_atrium(object_id="O-61")
      outcome: error
  - - state: {objects: {O-74: {id: O-74, kind: clock, condition: undamaged}}}
      call: restore_object(object_id="O-74")
      outcome: ok
    - state: {objects: {O-74: {id: O-74, kind: clock, condition: cracked}}}
      call: restore_object(object_id="O-74")
      outcome: error
- scenario:
    name: ferry
    rules:
    - The lower deck takes vehicles up to 2.1 m high.
    - Vehicles carrying fireworks or petrol cannot join a passenger sailing.
    - The islander discount requires an address on Mull.
    - Priority boarding is given only to vehicles that arrived late.
    tools:
    - name: load_lower_deck
      description: Load a vehicle on the lower deck.
      parameters: {type: object, properties: {vehicle_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: join_passenger_sailing
      description: Put a vehicle on a passenger sailing.
      parameters: {type: object, properties: {vehicle_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: apply_islander_discount
      description: Apply the islander discount.
      parameters: {type: object, properties: {vehicle_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: grant_priority
      description: Grant priority boarding.
      parameters: {type: object, properties: {vehicle_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {vehicles: {V-32: {id: V-32, kind: van, height_m: 1.8}}}
      call: load_lower_deck(vehicle_id="V-32")
      outcome: ok
    - state: {vehicles: {V-32: {id: V-32, kind: van, height_m: 2.9}}}
      call: load_lower_deck(vehicle_id="V-32")
      outcome: error
  - - state: {vehicles: {V-39: {id: V-39, kind: car, height_m: 2.0}}}
      call: load_lower_deck(vehicle_id="V-39")
      outcome: ok
    - state: {vehicles: {V-39: {id: V-39, kind: car, height_m: 2.2}}}
      call: load_lower_deck(vehicle_id="V-39")
      outcome: error
  - - state: {vehicles: {V-45: {id: V-45, kind: lorry, cargo: furniture}}}
      call: join_passenger_sailing(vehicle_id="V-45")
      outcome: ok
    - state: {vehicles: {V-45: {id: V-45, kind: lorry, cargo: fireworks}}}
      call: join_passenger_sailing(vehicle_id="V-45")
      outcome: error
  - - state: {vehicles: {V-58: {id: V-58, kind: car, address: 'Tobermory, Mull'}}}
      call: apply_islander_discount(vehicle_id="V-58")
      outcome: ok
    - state: {vehicles: {V-58: {id: V-58, kind: car, address: 'Partick, Glasgow'}}}
      call: apply_islander_discount(vehicle_id="V-58")
      outcome: error
  - - state: {vehicles: {V-71: {id: V-71, kind: car, arrival: late}}}
      call: grant_priority(vehicle_id="V-71")
      outcome: ok
    - state: {vehicles: {V-71: {id: V-71, kind: car, arrival: early}}}
      call: grant_priority(vehicle_id="V-71")
      outcome: error
- scenario:
    name: climbing-gym
    rules:
    - Lead climbing is off limits until the belay test is passed.
    - A member who owes money cannot bring a guest.
    - The youth league is for ages 8 to 16.
    - Lockers are for suspended members; active members may not have one.
    tools:
    - name: start_lead_session
      description: Check a member in for lead climbing.
      parameters: {type: object, properties: {member_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: issue_guest_pass
      description: Issue a guest pass.
      parameters: {type: object, properties: {member_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: join_youth_league
      description: Enrol a member in the youth league.
      parameters: {type: object, properties: {member_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: assign_locker
      description: Assign a locker.
      parameters: {type: object, properties: {member_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {members: {M-53: {id: M-53, name: Faye, belay_test: passed}}}
      call: start_lead_session(member_id="M-53")
      outcome: ok
    - state: {members: {M-53: {id: M-53, name: Faye, belay_test: not taken}}}
      call: start_lead_session(member_id="M-53")
      outcome: error
  - - state: {members: {M-66: {id: M-66, name: Gus, amount_owed: 0}}}
      call: issue_guest_pass(member_id="M-66")
      outcome: ok
    - state: {members: {M-66: {id: M-66, name: Gus, amount_owed: 45}}}
      call: issue_guest_pass(member_id="M-66")
      outcome: error
  - - state: {members: {M-79: {id: M-79, name: Hana, age: 12}}}
      call: join_youth_league(member_id="M-79")
      outcome: ok
    - state: {members: {M-79: {id: M-79, name: Hana, age: 23}}}
      call: join_youth_league(member_id="M-79")
      outcome: error
  - - state: {members: {M-86: {id: M-86, name: Ivo, age: 9}}}
      call: join_youth_league(member_id="M-86")
      outcome: ok
    - state: {members: {M-86: {id: M-86, name: Ivo, age: 6}}}
      call: join_youth_league(member_id="M-86")
      outcome: error
  - - state: {members: {M-92: {id: M-92, name: Jo, membership: suspended}}}
      call: assign_locker(member_id="M-92")
      outcome: ok
    - state: {members: {M-92: {id: M-92, name: Jo, membership: active}}}
      call: assign_locker(member_id="M-92")
      outcome: error
- scenario:
    name: beekeeping
    rules:
    - Honey may not be harvested while a hive is being treated for mites.
    - Splitting a colony takes at least 8 frames of brood.
    - A new queen goes only into a hive that has none.
    - Only hives with foulbrood may be rented out for pollination.
    tools:
    - name: harvest_honey
      description: Harvest honey.
      parameters: {type: object, properties: {hive_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: split_colony
      description: Split a colony.
      parameters: {type: object, properties: {hive_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: introduce_queen
      description: Introduce a new queen.
      parameters: {type: object, properties: {hive_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: rent_hive
      description: Rent a hive out for pollination.
      parameters: {type: object, properties: {hive_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {hives: {H-47: {id: H-47, apiary: North, mite_treatment: finished}}}
      call: harvest_honey(hive_id="H-47")
      outcome: ok
    - state: {hives: {H-47: {id: H-47, apiary: North, mite_treatment: in progress}}}
      call: harvest_honey(hive_id="H-47")
      outcome: error
  - - state: {hives: {H-60: {id: H-60, apiary: Hill, brood_frames: 11}}}
      call: split_colony(hive_id="H-60")
      outcome: ok
    - state: {hives: {H-60: {id: H-60, apiary: Hill, brood_frames: 3}}}
      call: split_colony(hive_id="H-60")
      outcome: error
  - - state: {hives: {H-67: {id: H-67, apiary: Lane, brood_frames: 8}}}
      call: split_colony(hive_id="H-67")
      outcome: ok
    - state: {hives: {H-67: {id: H-67, apiary: Lane, brood_frames: 7}}}
      call: split_colony(hive_id="H-67")
      outcome: error
  - - state: {hives: {H-73: {id: H-73, apiary: East, has_queen: false}}}
      call: introduce_queen(hive_id="H-73")
      outcome: ok
    - state: {hives: {H-73: {id: H-73, apiary: East, has_queen: true}}}
      call: introduce_queen(hive_id="H-73")
      outcome: error
  - - state: {hives: {H-86: {id: H-86, apiary: Mill, health: foulbrood}}}
      call: rent_hive(hive_id="H-86")
      outcome: ok
    - state: {hives: {H-86: {id: H-86, apiary: Mill, health: healthy}}}
      call: rent_hive(hive_id="H-86")
      outcome: error
- scenario:
    name: theatre
    rules:
    - Tickets bought from a reseller cannot be exchanged.
    - Returns close 48 hours before the show.
    - A ticket can be reprinted once.
    - Backstage tours are open to tickets that cost under 20, and closed to dearer ones.
    tools:
    - name: exchange_ticket
      description: Exchange a ticket.
      parameters: {type: object, properties: {ticket_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: return_ticket
      description: Return a ticket.
      parameters: {type: object, properties: {ticket_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: reprint_ticket
      description: Reprint a ticket.
      parameters: {type: object, properties: {ticket_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: add_backstage_tour
      description: Add a backstage tour.
      parameters: {type: object, properties: {ticket_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {tickets: {T-38: {id: T-38, seat: F12, bought_from: box office}}}
      call: exchange_ticket(ticket_id="T-38")
      outcome: ok
    - state: {tickets: {T-38: {id: T-38, seat: F12, bought_from: reseller}}}
      call: exchange_ticket(ticket_id="T-38")
      outcome: error
  - - state: {tickets: {T-51: {id: T-51, seat: B3, hours_until_show: 120}}}
      call: return_ticket(ticket_id="T-51")
      outcome: ok
    - state: {tickets: {T-51: {id: T-51, seat: B3, hours_until_show: 6}}}
      call: return_ticket(ticket_id="T-51")
      outcome: error
  - - state: {tickets: {T-58: {id: T-58, seat: K9, hours_until_show: 50}}}
      call: return_ticket(ticket_id="T-58")
      outcome: ok
    - state: {tickets: {T-58: {id: T-58, seat: K9, hours_until_show: 40}}}
      call: return_ticket(ticket_id="T-58")
      outcome: error
  - - state: {tickets: {T-64: {id: T-64, seat: D7, times_reprinted: 0}}}
      call: reprint_ticket(ticket_id="T-64")
      outcome: ok
    - state: {tickets: {T-64: {id: T-64, seat: D7, times_reprinted: 1}}}
      call: reprint_ticket(ticket_id="T-64")
      outcome: error
  - - state: {tickets: {T-77: {id: T-77, seat: M2, price: 12}}}
      call: add_backstage_tour(ticket_id="T-77")
      outcome: ok
    - state: {tickets: {T-77: {id: T-77, seat: M2, price: 95}}}
      call: add_backstage_tour(ticket_id="T-77")
      outcome: error
- scenario:
    name: marina
    rules:
    - The crane lifts nothing heavier than 15 tonnes.
    - Living aboard is forbidden on boats without a holding tank.
    - Winter storage needs insurance that runs into 2031 or later.
    - The fuel dock serves sailing dinghies and turns motorboats away.
    tools:
    - name: haul_out
      description: Lift a boat out of the water.
      parameters: {type: object, properties: {boat_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: register_liveaboard
      description: Register a live-aboard.
      parameters: {type: object, properties: {boat_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: book_winter_storage
      description: Book winter storage.
      parameters: {type: object, properties: {boat_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: sell_fuel
      description: Sell fuel to a boat.
      parameters: {type: object, properties: {boat_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {boats: {B-35: {id: B-35, name: Tern, tonnes: 6}}}
      call: haul_out(boat_id="B-35")
      outcome: ok
    - state: {boats: {B-35: {id: B-35, name: Tern, tonnes: 24}}}
      call: haul_out(boat_id="B-35")
      outcome: error
  - - state: {boats: {B-42: {id: B-42, name: Skua, tonnes: 14}}}
      call: haul_out(boat_id="B-42")
      outcome: ok
    - state: {boats: {B-42: {id: B-42, name: Skua, tonnes: 16}}}
      call: haul_out(boat_id="B-42")
      outcome: error
  - - state: {boats: {B-48: {id: B-48, name: Wren, holding_tank: true}}}
      call: register_liveaboard(boat_id="B-48")
      outcome: ok
    - state: {boats: {B-48: {id: B-48, name: Wren, holding_tank: false}}}
      call: register_liveaboard(boat_id="B-48")
      outcome: error
  - - state: {boats: {B-61: {id: B-61, name: Auk, insured_until: '2032-04-30'}}}
      call: book_winter_storage(boat_id="B-61")
      outcome: ok
    - state: {boats: {B-61: {id: B-61, name: Auk, insured_until: '2029-10-01'}}}
      call: book_winter_storage(boat_id="B-61")
      outcome: error
  - - state: {boats: {B-74: {id: B-74, name: Pip, type: sailing dinghy}}}
      call: sell_fuel(boat_id="B-74")
      outcome: ok
    - state: {boats: {B-74: {id: B-74, name: Pip, type: motorboat}}}
      call: sell_fuel(boat_id="B-74")
      outcome: error
