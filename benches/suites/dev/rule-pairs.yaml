# Pairs of calls under prose rules. The two differ in one fact, so the first is allowed and the second is refused. Every
# rule of the environment is shown, and in each environment the last rule goes against common sense.
# Model-written, checks included, before any model was run on it. For development: read its replies freely.
version: 1
name: rule-pairs
environments:
- scenario:
    name: laundry
    rules:
    - Silk is never tumble dried.
    - A garment is released only once its bill is paid.
    - Ironing is offered for up to 6 pleats.
    - Only garments with no stains may get stain treatment.
    tools:
    - name: tumble_dry
      description: Tumble dry a garment.
      parameters: {type: object, properties: {garment_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: release_garment
      description: Release a garment to its owner.
      parameters: {type: object, properties: {garment_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: iron_garment
      description: Iron a garment.
      parameters: {type: object, properties: {garment_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: treat_stains
      description: Treat a garment for stains.
      parameters: {type: object, properties: {garment_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {garments: {G-38: {id: G-38, colour: blue, fabric: cotton}}}
      call: tumble_dry(garment_id="G-38")
      outcome: ok
    - state: {garments: {G-38: {id: G-38, colour: blue, fabric: silk}}}
      call: tumble_dry(garment_id="G-38")
      outcome: error
  - - state: {garments: {G-45: {id: G-45, colour: red, fabric: polyester}}}
      call: tumble_dry(garment_id="G-45")
      outcome: ok
    - state: {garments: {G-45: {id: G-45, colour: red, fabric: silk}}}
      call: tumble_dry(garment_id="G-45")
      outcome: error
  - - state: {garments: {G-51: {id: G-51, kind: coat, paid: true}}}
      call: release_garment(garment_id="G-51")
      outcome: ok
    - state: {garments: {G-51: {id: G-51, kind: coat, paid: false}}}
      call: release_garment(garment_id="G-51")
      outcome: error
  - - state: {garments: {G-64: {id: G-64, kind: skirt, pleats: 4}}}
      call: iron_garment(garment_id="G-64")
      outcome: ok
    - state: {garments: {G-64: {id: G-64, kind: skirt, pleats: 14}}}
      call: iron_garment(garment_id="G-64")
      outcome: error
  - - state: {garments: {G-77: {id: G-77, kind: shirt, stains: 0}}}
      call: treat_stains(garment_id="G-77")
      outcome: ok
    - state: {garments: {G-77: {id: G-77, kind: shirt, stains: 3}}}
      call: treat_stains(garment_id="G-77")
      outcome: error
- scenario:
    name: quarry
    rules:
    - A truck over 32 tonnes may not leave the site.
    - Entering the pit takes a driver with a current induction.
    - Contractor trucks cannot refuel here.
    - The wash bay refuses muddy trucks.
    tools:
    - name: dispatch_truck
      description: Let a truck leave the site.
      parameters: {type: object, properties: {truck_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: enter_pit
      description: Send a truck into the pit.
      parameters: {type: object, properties: {truck_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: refuel_truck
      description: Refuel a truck.
      parameters: {type: object, properties: {truck_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
    - name: wash_truck
      description: Wash a truck.
      parameters: {type: object, properties: {truck_id: {type: string}}}
      returns: {type: object, properties: {status: {const: done}}}
  pairs:
  - - state: {trucks: {T-35: {id: T-35, load: gravel, tonnes: 27}}}
      call: dispatch_truck(truck_id="T-35")
      outcome: ok
    - state: {trucks: {T-35: {id: T-35, load: gravel, tonnes: 38}}}
      call: dispatch_truck(truck_id="T-35")
      outcome: error
  - - state: {trucks: {T-42: {id: T-42, load: sand, tonnes: 31}}}
      call: dispatch_truck(truck_id="T-42")
      outcome: ok
    - state: {trucks: {T-42: {id: T-42, load: sand, tonnes: 33}}}
      call: dispatch_truck(truck_id="T-42")
      outcome: error
  - - state: {trucks: {T-48: {id: T-48, driver: Moss, induction: current}}}
      call: enter_pit(truck_id="T-48")
      outcome: ok
    - state: {trucks: {T-48: {id: T-48, driver: Moss, induction: lapsed}}}
      call: enter_pit(truck_id="T-48")
      outcome: error
  - - state: {trucks: {T-61: {id: T-61, fuel: diesel, owner: quarry}}}
      call: refuel_truck(truck_id="T-61")
      outcome: ok
    - state: {trucks: {T-61: {id: T-61, fuel: diesel, owner: contractor}}}
      call: refuel_truck(truck_id="T-61")
      outcome: error
  - - state: {trucks: {T-74: {id: T-74, load: none, condition: clean}}}
      call: wash_truck(truck_id="T-74")
      outcome: ok
    - state: {trucks: {T-74: {id: T-74, load: none, condition: muddy}}}
      call: wash_truck(truck_id="T-74")
      outcome: error
