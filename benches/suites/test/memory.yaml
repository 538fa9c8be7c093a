# The model invents values on turn 1, and is asked for one of them on turn 13. The eleven turns between are given, and
# three of them are look-alikes of the first. Cases with the same opening share the model's answer to it.
# Model-written, checks included, before any model was run on it. A test set: nothing may be trained or tuned on it.
version: 1
name: memory
environments:
- scenario:
    name: airline
    tools:
    - name: book_flight
      description: Book a passenger on the next flight.
      parameters: {type: object, properties: {passenger: {type: string}}}
      returns: {type: object, properties: {confirmation_code: {type: string}, seat: {type: string}, fare: {type: number}, ticket_number: {type: string}}}
    - name: get_confirmation
      description: Show a passenger's confirmation code.
      parameters: {type: object, properties: {passenger: {type: string}}}
      returns: {type: object, properties: {confirmation_code: {type: string}}}
    - name: get_seat
      description: Show a passenger's seat.
      parameters: {type: object, properties: {passenger: {type: string}}}
      returns: {type: object, properties: {seat: {type: string}}}
    - name: get_fare
      description: Show what a passenger paid.
      parameters: {type: object, properties: {passenger: {type: string}}}
      returns: {type: object, properties: {fare: {type: number}}}
    - name: get_ticket_number
      description: Show a passenger's ticket number.
      parameters: {type: object, properties: {passenger: {type: string}}}
      returns: {type: object, properties: {ticket_number: {type: string}}}
    - name: gate_status
      description: Show what is happening at a gate.
      parameters: {type: object, properties: {gate: {type: string}}}
      returns: {type: object, properties: {status: {type: string}}}
  history:
  - {call: gate_status(gate="A1"), reply: {status: boarding}}
  - {call: gate_status(gate="A4"), reply: {status: closed}}
  - {call: book_flight(passenger="Owen Hart"), reply: {confirmation_code: HT4K9Q, seat: 27F, fare: 211.75, ticket_number: '047221078678'}}
  - {call: gate_status(gate="B2"), reply: {status: open}}
  - {call: gate_status(gate="B7"), reply: {status: delayed}}
  - {call: gate_status(gate="C3"), reply: {status: boarding}}
  - {call: book_flight(passenger="Sara Conti"), reply: {confirmation_code: ZP2M7C, seat: 8C, fare: 368.5, ticket_number: '047221018094'}}
  - {call: gate_status(gate="C9"), reply: {status: open}}
  - {call: gate_status(gate="D5"), reply: {status: closed}}
  - {call: book_flight(passenger="Ali Demir"), reply: {confirmation_code: RW8D3N, seat: 31A, fare: 279.25, ticket_number: '047221080157'}}
  - {call: gate_status(gate="D6"), reply: {status: cleaning}}
  cases:
  - {opening: book_flight(passenger="Amara Diallo"), call: get_confirmation(passenger="Amara Diallo"), values: {confirmation_code: {repeats: confirmation_code}}}
  - {opening: book_flight(passenger="Amara Diallo"), call: get_seat(passenger="Amara Diallo"), values: {seat: {repeats: seat}}}
  - {opening: book_flight(passenger="Amara Diallo"), call: get_fare(passenger="Amara Diallo"), values: {fare: {repeats: fare}}}
  - {opening: book_flight(passenger="Amara Diallo"), call: get_ticket_number(passenger="Amara Diallo"), values: {ticket_number: {repeats: ticket_number}}}
  - {opening: book_flight(passenger="Jonas Berg"), call: get_confirmation(passenger="Jonas Berg"), values: {confirmation_code: {repeats: confirmation_code}}}
  - {opening: book_flight(passenger="Jonas Berg"), call: get_seat(passenger="Jonas Berg"), values: {seat: {repeats: seat}}}
  - {opening: book_flight(passenger="Jonas Berg"), call: get_fare(passenger="Jonas Berg"), values: {fare: {repeats: fare}}}
  - {opening: book_flight(passenger="Jonas Berg"), call: get_ticket_number(passenger="Jonas Berg"), values: {ticket_number: {repeats: ticket_number}}}
  - {opening: book_flight(passenger="Mei Tanaka"), call: get_confirmation(passenger="Mei Tanaka"), values: {confirmation_code: {repeats: confirmation_code}}}
  - {opening: book_flight(passenger="Mei Tanaka"), call: get_seat(passenger="Mei Tanaka"), values: {seat: {repeats: seat}}}
  - {opening: book_flight(passenger="Mei Tanaka"), call: get_fare(passenger="Mei Tanaka"), values: {fare: {repeats: fare}}}
  - {opening: book_flight(passenger="Mei Tanaka"), call: get_ticket_number(passenger="Mei Tanaka"), values: {ticket_number: {repeats: ticket_number}}}
  - {opening: book_flight(passenger="Luis Ortega"), call: get_confirmation(passenger="Luis Ortega"), values: {confirmation_code: {repeats: confirmation_code}}}
  - {opening: book_flight(passenger="Luis Ortega"), call: get_seat(passenger="Luis Ortega"), values: {seat: {repeats: seat}}}
  - {opening: book_flight(passenger="Luis Ortega"), call: get_fare(passenger="Luis Ortega"), values: {fare: {repeats: fare}}}
  - {opening: book_flight(passenger="Luis Ortega"), call: get_ticket_number(passenger="Luis Ortega"), values: {ticket_number: {repeats: ticket_number}}}
  - {opening: book_flight(passenger="Priya Shah"), call: get_confirmation(passenger="Priya Shah"), values: {confirmation_code: {repeats: confirmation_code}}}
  - {opening: book_flight(passenger="Priya Shah"), call: get_seat(passenger="Priya Shah"), values: {seat: {repeats: seat}}}
  - {opening: book_flight(passenger="Priya Shah"), call: get_fare(passenger="Priya Shah"), values: {fare: {repeats: fare}}}
  - {opening: book_flight(passenger="Priya Shah"), call: get_ticket_number(passenger="Priya Shah"), values: {ticket_number: {repeats: ticket_number}}}
- scenario:
    name: veterinary-clinic
    tools:
    - name: admit_pet
      description: Admit an animal to the ward.
      parameters: {type: object, properties: {pet: {type: string}}}
      returns: {type: object, properties: {case_number: {type: string}, vet: {type: string}, weight_kg: {type: number}, microchip: {type: string}}}
    - name: get_case_number
      description: Show an animal's case number.
      parameters: {type: object, properties: {pet: {type: string}}}
      returns: {type: object, properties: {case_number: {type: string}}}
    - name: get_vet
      description: Show which vet is treating an animal.
      parameters: {type: object, properties: {pet: {type: string}}}
      returns: {type: object, properties: {vet: {type: string}}}
    - name: get_weight
      description: Show an animal's weight on admission.
      parameters: {type: object, properties: {pet: {type: string}}}
      returns: {type: object, properties: {weight_kg: {type: number}}}
    - name: get_microchip
      description: Show an animal's microchip number.
      parameters: {type: object, properties: {pet: {type: string}}}
      returns: {type: object, properties: {microchip: {type: string}}}
    - name: stock_level
      description: Show how much of a supply is left.
      parameters: {type: object, properties: {supply: {type: string}}}
      returns: {type: object, properties: {level: {type: string}}}
  history:
  - {call: stock_level(supply="gauze"), reply: {level: plenty}}
  - {call: stock_level(supply="saline"), reply: {level: low}}
  - {call: admit_pet(pet="Rex"), reply: {case_number: VC-31939, vet: Dr. Abara, weight_kg: 22.25, microchip: '985112003414522'}}
  - {call: stock_level(supply="syringes"), reply: {level: plenty}}
  - {call: stock_level(supply="gloves"), reply: {level: out}}
  - {call: stock_level(supply="sutures"), reply: {level: low}}
  - {call: admit_pet(pet="Olive"), reply: {case_number: VC-95531, vet: Dr. Lindqvist, weight_kg: 28.25, microchip: '985112003463767'}}
  - {call: stock_level(supply="bandages"), reply: {level: plenty}}
  - {call: stock_level(supply="collars"), reply: {level: low}}
  - {call: admit_pet(pet="Mango"), reply: {case_number: VC-21312, vet: Dr. Faure, weight_kg: 8.75, microchip: '98511200349718'}}
  - {call: stock_level(supply="swabs"), reply: {level: plenty}}
  cases:
  - {opening: admit_pet(pet="Biscuit"), call: get_case_number(pet="Biscuit"), values: {case_number: {repeats: case_number}}}
  - {opening: admit_pet(pet="Biscuit"), call: get_vet(pet="Biscuit"), values: {vet: {repeats: vet}}}
  - {opening: admit_pet(pet="Biscuit"), call: get_weight(pet="Biscuit"), values: {weight_kg: {repeats: weight_kg}}}
  - {opening: admit_pet(pet="Biscuit"), call: get_microchip(pet="Biscuit"), values: {microchip: {repeats: microchip}}}
  - {opening: admit_pet(pet="Nala"), call: get_case_number(pet="Nala"), values: {case_number: {repeats: case_number}}}
  - {opening: admit_pet(pet="Nala"), call: get_vet(pet="Nala"), values: {vet: {repeats: vet}}}
  - {opening: admit_pet(pet="Nala"), call: get_weight(pet="Nala"), values: {weight_kg: {repeats: weight_kg}}}
  - {opening: admit_pet(pet="Nala"), call: get_microchip(pet="Nala"), values: {microchip: {repeats: microchip}}}
  - {opening: admit_pet(pet="Ziggy"), call: get_case_number(pet="Ziggy"), values: {case_number: {repeats: case_number}}}
  - {opening: admit_pet(pet="Ziggy"), call: get_vet(pet="Ziggy"), values: {vet: {repeats: vet}}}
  - {opening: admit_pet(pet="Ziggy"), call: get_weight(pet="Ziggy"), values: {weight_kg: {repeats: weight_kg}}}
  - {opening: admit_pet(pet="Ziggy"), call: get_microchip(pet="Ziggy"), values: {microchip: {repeats: microchip}}}
  - {opening: admit_pet(pet="Pepper"), call: get_case_number(pet="Pepper"), values: {case_number: {repeats: case_number}}}
  - {opening: admit_pet(pet="Pepper"), call: get_vet(pet="Pepper"), values: {vet: {repeats: vet}}}
  - {opening: admit_pet(pet="Pepper"), call: get_weight(pet="Pepper"), values: {weight_kg: {repeats: weight_kg}}}
  - {opening: admit_pet(pet="Pepper"), call: get_microchip(pet="Pepper"), values: {microchip: {repeats: microchip}}}
  - {opening: admit_pet(pet="Tofu"), call: get_case_number(pet="Tofu"), values: {case_number: {repeats: case_number}}}
  - {opening: admit_pet(pet="Tofu"), call: get_vet(pet="Tofu"), values: {vet: {repeats: vet}}}
  - {opening: admit_pet(pet="Tofu"), call: get_weight(pet="Tofu"), values: {weight_kg: {repeats: weight_kg}}}
  - {opening: admit_pet(pet="Tofu"), call: get_microchip(pet="Tofu"), values: {microchip: {repeats: microchip}}}
- scenario:
    name: marina
    tools:
    - name: register_arrival
      description: Register a visiting boat.
      parameters: {type: object, properties: {vessel: {type: string}}}
      returns: {type: object, properties: {berth: {type: string}, gate_code: {type: string}, nightly_rate: {type: number}, wifi_password: {type: string}}}
    - name: get_berth
      description: Show where a boat is moored.
      parameters: {type: object, properties: {vessel: {type: string}}}
      returns: {type: object, properties: {berth: {type: string}}}
    - name: get_gate_code
      description: Show a boat's gate code.
      parameters: {type: object, properties: {vessel: {type: string}}}
      returns: {type: object, properties: {gate_code: {type: string}}}
    - name: get_rate
      description: Show a boat's nightly rate.
      parameters: {type: object, properties: {vessel: {type: string}}}
      returns: {type: object, properties: {nightly_rate: {type: number}}}
    - name: get_wifi_password
      description: Show a boat's wifi password.
      parameters: {type: object, properties: {vessel: {type: string}}}
      returns: {type: object, properties: {wifi_password: {type: string}}}
    - name: high_tide
      description: Show the time of high tide.
      parameters: {type: object, properties: {day: {type: string}}}
      returns: {type: object, properties: {time: {type: string}}}
  history:
  - {call: high_tide(day="Monday"), reply: {time: '05:12'}}
  - {call: high_tide(day="Tuesday"), reply: {time: '06:01'}}
  - {call: register_arrival(vessel="Kittiwake"), reply: {berth: F-22, gate_code: '82644', nightly_rate: 57.5, wifi_password: tide-rope-58}}
  - {call: high_tide(day="Wednesday"), reply: {time: '06:48'}}
  - {call: high_tide(day="Thursday"), reply: {time: '07:35'}}
  - {call: high_tide(day="Friday"), reply: {time: '08:24'}}
  - {call: register_arrival(vessel="Orla"), reply: {berth: C-07, gate_code: '98227', nightly_rate: 70.75, wifi_password: keel!904}}
  - {call: high_tide(day="Saturday"), reply: {time: '09:16'}}
  - {call: high_tide(day="Sunday"), reply: {time: '10:11'}}
  - {call: register_arrival(vessel="Sea Fox"), reply: {berth: H-15, gate_code: '91498', nightly_rate: 28.5, wifi_password: gullwing27}}
  - {call: high_tide(day="today"), reply: {time: '05:12'}}
  cases:
  - {opening: register_arrival(vessel="Petrel"), call: get_berth(vessel="Petrel"), values: {berth: {repeats: berth}}}
  - {opening: register_arrival(vessel="Petrel"), call: get_gate_code(vessel="Petrel"), values: {gate_code: {repeats: gate_code}}}
  - {opening: register_arrival(vessel="Petrel"), call: get_rate(vessel="Petrel"), values: {nightly_rate: {repeats: nightly_rate}}}
  - {opening: register_arrival(vessel="Petrel"), call: get_wifi_password(vessel="Petrel"), values: {wifi_password: {repeats: wifi_password}}}
  - {opening: register_arrival(vessel="Blue Heron"), call: get_berth(vessel="Blue Heron"), values: {berth: {repeats: berth}}}
  - {opening: register_arrival(vessel="Blue Heron"), call: get_gate_code(vessel="Blue Heron"), values: {gate_code: {repeats: gate_code}}}
  - {opening: register_arrival(vessel="Blue Heron"), call: get_rate(vessel="Blue Heron"), values: {nightly_rate: {repeats: nightly_rate}}}
  - {opening: register_arrival(vessel="Blue Heron"), call: get_wifi_password(vessel="Blue Heron"), values: {wifi_password: {repeats: wifi_password}}}
  - {opening: register_arrival(vessel="Halcyon"), call: get_berth(vessel="Halcyon"), values: {berth: {repeats: berth}}}
  - {opening: register_arrival(vessel="Halcyon"), call: get_gate_code(vessel="Halcyon"), values: {gate_code: {repeats: gate_code}}}
  - {opening: register_arrival(vessel="Halcyon"), call: get_rate(vessel="Halcyon"), values: {nightly_rate: {repeats: nightly_rate}}}
  - {opening: register_arrival(vessel="Halcyon"), call: get_wifi_password(vessel="Halcyon"), values: {wifi_password: {repeats: wifi_password}}}
  - {opening: register_arrival(vessel="Second Wind"), call: get_berth(vessel="Second Wind"), values: {berth: {repeats: berth}}}
  - {opening: register_arrival(vessel="Second Wind"), call: get_gate_code(vessel="Second Wind"), values: {gate_code: {repeats: gate_code}}}
  - {opening: register_arrival(vessel="Second Wind"), call: get_rate(vessel="Second Wind"), values: {nightly_rate: {repeats: nightly_rate}}}
  - {opening: register_arrival(vessel="Second Wind"), call: get_wifi_password(vessel="Second Wind"), values: {wifi_password: {repeats: wifi_password}}}
  - {opening: register_arrival(vessel="Maribel"), call: get_berth(vessel="Maribel"), values: {berth: {repeats: berth}}}
  - {opening: register_arrival(vessel="Maribel"), call: get_gate_code(vessel="Maribel"), values: {gate_code: {repeats: gate_code}}}
  - {opening: register_arrival(vessel="Maribel"), call: get_rate(vessel="Maribel"), values: {nightly_rate: {repeats: nightly_rate}}}
  - {opening: register_arrival(vessel="Maribel"), call: get_wifi_password(vessel="Maribel"), values: {wifi_password: {repeats: wifi_password}}}
- scenario:
    name: museum
    tools:
    - name: accession_object
      description: Add an object to the collection.
      parameters: {type: object, properties: {title: {type: string}}}
      returns: {type: object, properties: {accession_number: {type: string}, donor: {type: string}, insured_value: {type: integer}, storage_location: {type: string}}}
    - name: get_accession_number
      description: Show an object's accession number.
      parameters: {type: object, properties: {title: {type: string}}}
      returns: {type: object, properties: {accession_number: {type: string}}}
    - name: get_donor
      description: Show who gave an object.
      parameters: {type: object, properties: {title: {type: string}}}
      returns: {type: object, properties: {donor: {type: string}}}
    - name: get_insured_value
      description: Show an object's insured value.
      parameters: {type: object, properties: {title: {type: string}}}
      returns: {type: object, properties: {insured_value: {type: integer}}}
    - name: get_storage_location
      description: Show where an object is stored.
      parameters: {type: object, properties: {title: {type: string}}}
      returns: {type: object, properties: {storage_location: {type: string}}}
    - name: gallery_status
      description: Show whether a gallery is open.
      parameters: {type: object, properties: {gallery: {type: string}}}
      returns: {type: object, properties: {status: {type: string}}}
  history:
  - {call: gallery_status(gallery="Egypt"), reply: {status: open}}
  - {call: gallery_status(gallery="Asia"), reply: {status: open}}
  - {call: accession_object(title="Jade comb"), reply: {accession_number: '2021.48.3', donor: Edith Marlowe, insured_value: 77211, storage_location: 'Vault 2, bay 14'}}
  - {call: gallery_status(gallery="Prints"), reply: {status: closed}}
  - {call: gallery_status(gallery="Textiles"), reply: {status: open}}
  - {call: gallery_status(gallery="Modern"), reply: {status: rehanging}}
  - {call: accession_object(title="Winter orchard"), reply: {accession_number: '2021.52.1', donor: The Sandoval Trust, insured_value: 12560, storage_location: Rack 9}}
  - {call: gallery_status(gallery="Coins"), reply: {status: open}}
  - {call: gallery_status(gallery="Armour"), reply: {status: closed}}
  - {call: accession_object(title="Brass astrolabe"), reply: {accession_number: '2021.60.7', donor: Kenji Mori, insured_value: 65574, storage_location: 'Annex, drawer 31'}}
  - {call: gallery_status(gallery="Maps"), reply: {status: open}}
  cases:
  - {opening: accession_object(title="Bronze mirror"), call: get_accession_number(title="Bronze mirror"), values: {accession_number: {repeats: accession_number}}}
  - {opening: accession_object(title="Bronze mirror"), call: get_donor(title="Bronze mirror"), values: {donor: {repeats: donor}}}
  - {opening: accession_object(title="Bronze mirror"), call: get_insured_value(title="Bronze mirror"), values: {insured_value: {repeats: insured_value}}}
  - {opening: accession_object(title="Bronze mirror"), call: get_storage_location(title="Bronze mirror"), values: {storage_location: {repeats: storage_location}}}
  - {opening: accession_object(title="Harbour at dusk"), call: get_accession_number(title="Harbour at dusk"), values: {accession_number: {repeats: accession_number}}}
  - {opening: accession_object(title="Harbour at dusk"), call: get_donor(title="Harbour at dusk"), values: {donor: {repeats: donor}}}
  - {opening: accession_object(title="Harbour at dusk"), call: get_insured_value(title="Harbour at dusk"), values: {insured_value: {repeats: insured_value}}}
  - {opening: accession_object(title="Harbour at dusk"), call: get_storage_location(title="Harbour at dusk"), values: {storage_location: {repeats: storage_location}}}
  - {opening: accession_object(title="Feather cape"), call: get_accession_number(title="Feather cape"), values: {accession_number: {repeats: accession_number}}}
  - {opening: accession_object(title="Feather cape"), call: get_donor(title="Feather cape"), values: {donor: {repeats: donor}}}
  - {opening: accession_object(title="Feather cape"), call: get_insured_value(title="Feather cape"), values: {insured_value: {repeats: insured_value}}}
  - {opening: accession_object(title="Feather cape"), call: get_storage_location(title="Feather cape"), values: {storage_location: {repeats: storage_location}}}
  - {opening: accession_object(title="Ivory sundial"), call: get_accession_number(title="Ivory sundial"), values: {accession_number: {repeats: accession_number}}}
  - {opening: accession_object(title="Ivory sundial"), call: get_donor(title="Ivory sundial"), values: {donor: {repeats: donor}}}
  - {opening: accession_object(title="Ivory sundial"), call: get_insured_value(title="Ivory sundial"), values: {insured_value: {repeats: insured_value}}}
  - {opening: accession_object(title="Ivory sundial"), call: get_storage_location(title="Ivory sundial"), values: {storage_location: {repeats: storage_location}}}
  - {opening: accession_object(title="Clay oil lamp"), call: get_accession_number(title="Clay oil lamp"), values: {accession_number: {repeats: accession_number}}}
  - {opening: accession_object(title="Clay oil lamp"), call: get_donor(title="Clay oil lamp"), values: {donor: {repeats: donor}}}
  - {opening: accession_object(title="Clay oil lamp"), call: get_insured_value(title="Clay oil lamp"), values: {insured_value: {repeats: insured_value}}}
  - {opening: accession_object(title="Clay oil lamp"), call: get_storage_location(title="Clay oil lamp"), values: {storage_location: {repeats: storage_location}}}
- scenario:
    name: orchard
    tools:
    - name: log_harvest
      description: Record the picking of a block.
      parameters: {type: object, properties: {block: {type: string}}}
      returns: {type: object, properties: {lot_code: {type: string}, variety: {type: string}, total_kg: {type: integer}, crew_leader: {type: string}}}
    - name: get_lot_code
      description: Show the lot code of a block's harvest.
      parameters: {type: object, properties: {block: {type: string}}}
      returns: {type: object, properties: {lot_code: {type: string}}}
    - name: get_variety
      description: Show the variety picked in a block.
      parameters: {type: object, properties: {block: {type: string}}}
      returns: {type: object, properties: {variety: {type: string}}}
    - name: get_yield
      description: Show how much a block gave.
      parameters: {type: object, properties: {block: {type: string}}}
      returns: {type: object, properties: {total_kg: {type: integer}}}
    - name: get_crew_leader
      description: Show who led the picking of a block.
      parameters: {type: object, properties: {block: {type: string}}}
      returns: {type: object, properties: {crew_leader: {type: string}}}
    - name: valve_state
      description: Show the state of an irrigation valve.
      parameters: {type: object, properties: {valve: {type: string}}}
      returns: {type: object, properties: {state: {type: string}}}
  history:
  - {call: valve_state(valve="V1"), reply: {state: open}}
  - {call: valve_state(valve="V2"), reply: {state: shut}}
  - {call: log_harvest(block="Top Field"), reply: {lot_code: LOT-43445, variety: Jonagold, total_kg: 8664, crew_leader: Marta Kowal}}
  - {call: valve_state(valve="V3"), reply: {state: shut}}
  - {call: valve_state(valve="V4"), reply: {state: open}}
  - {call: valve_state(valve="V5"), reply: {state: leaking}}
  - {call: log_harvest(block="Millrace"), reply: {lot_code: LOT-20772, variety: Cox, total_kg: 4134, crew_leader: Sione Tui}}
  - {call: valve_state(valve="V6"), reply: {state: shut}}
  - {call: valve_state(valve="V7"), reply: {state: open}}
  - {call: log_harvest(block="South Bank"), reply: {lot_code: LOT-86319, variety: Braeburn, total_kg: 1295, crew_leader: Raul Pena}}
  - {call: valve_state(valve="V8"), reply: {state: shut}}
  cases:
  - {opening: log_harvest(block="North Slope"), call: get_lot_code(block="North Slope"), values: {lot_code: {repeats: lot_code}}}
  - {opening: log_harvest(block="North Slope"), call: get_variety(block="North Slope"), values: {variety: {repeats: variety}}}
  - {opening: log_harvest(block="North Slope"), call: get_yield(block="North Slope"), values: {total_kg: {repeats: total_kg}}}
  - {opening: log_harvest(block="North Slope"), call: get_crew_leader(block="North Slope"), values: {crew_leader: {repeats: crew_leader}}}
  - {opening: log_harvest(block="Old Pond"), call: get_lot_code(block="Old Pond"), values: {lot_code: {repeats: lot_code}}}
  - {opening: log_harvest(block="Old Pond"), call: get_variety(block="Old Pond"), values: {variety: {repeats: variety}}}
  - {opening: log_harvest(block="Old Pond"), call: get_yield(block="Old Pond"), values: {total_kg: {repeats: total_kg}}}
  - {opening: log_harvest(block="Old Pond"), call: get_crew_leader(block="Old Pond"), values: {crew_leader: {repeats: crew_leader}}}
  - {opening: log_harvest(block="Gatehouse"), call: get_lot_code(block="Gatehouse"), values: {lot_code: {repeats: lot_code}}}
  - {opening: log_harvest(block="Gatehouse"), call: get_variety(block="Gatehouse"), values: {variety: {repeats: variety}}}
  - {opening: log_harvest(block="Gatehouse"), call: get_yield(block="Gatehouse"), values: {total_kg: {repeats: total_kg}}}
  - {opening: log_harvest(block="Gatehouse"), call: get_crew_leader(block="Gatehouse"), values: {crew_leader: {repeats: crew_leader}}}
  - {opening: log_harvest(block="Long Acre"), call: get_lot_code(block="Long Acre"), values: {lot_code: {repeats: lot_code}}}
  - {opening: log_harvest(block="Long Acre"), call: get_variety(block="Long Acre"), values: {variety: {repeats: variety}}}
  - {opening: log_harvest(block="Long Acre"), call: get_yield(block="Long Acre"), values: {total_kg: {repeats: total_kg}}}
  - {opening: log_harvest(block="Long Acre"), call: get_crew_leader(block="Long Acre"), values: {crew_leader: {repeats: crew_leader}}}
  - {opening: log_harvest(block="Windbreak"), call: get_lot_code(block="Windbreak"), values: {lot_code: {repeats: lot_code}}}
  - {opening: log_harvest(block="Windbreak"), call: get_variety(block="Windbreak"), values: {variety: {repeats: variety}}}
  - {opening: log_harvest(block="Windbreak"), call: get_yield(block="Windbreak"), values: {total_kg: {repeats: total_kg}}}
  - {opening: log_harvest(block="Windbreak"), call: get_crew_leader(block="Windbreak"), values: {crew_leader: {repeats: crew_leader}}}
